// Package s3 keeps a shared cache in a bucket of Amazon S3, or of any service
// that speaks its protocol.
package s3

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/reweave/reweave/runner/store"
)

// Scheme starts the address of a bucket.
const Scheme = "s3://"

type bucket struct {
	client       *minio.Client
	name, prefix string
	keys         credentials.Value
}

// Open returns the remote at s3://BUCKET or s3://BUCKET/PREFIX, without
// contacting it. It reads the standard AWS_ variables and the shared credentials
// file. If neither has keys, requests are anonymous, which suits a public bucket.
func Open(address string) (store.Remote, error) {
	name, prefix, _ := strings.Cut(strings.TrimPrefix(address, Scheme), "/")
	// The address is not repeated, in case it has keys in it.
	if name == "" || strings.Contains(name, ":") || strings.ContainsAny(address, "@?") {
		return nil, errors.New("a bucket's address is s3://BUCKET/PREFIX; keys go in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and a server in AWS_ENDPOINT_URL")
	}
	endpoint, err := url.Parse(cmp.Or(os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL"), "https://s3.amazonaws.com"))
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.User != nil || strings.Trim(endpoint.Path, "/") != "" {
		return nil, errors.New("AWS_ENDPOINT_URL must be https://HOST or http://HOST, with a port at most")
	}
	keys, err := findKeys()
	if err != nil {
		return nil, err
	}
	client, err := minio.New(endpoint.Host, &minio.Options{
		Creds:      credentials.NewStaticV4(keys.AccessKeyID, keys.SecretAccessKey, keys.SessionToken),
		Secure:     endpoint.Scheme == "https",
		Region:     cmp.Or(os.Getenv("AWS_REGION"), os.Getenv("AWS_DEFAULT_REGION")),
		MaxRetries: 4,
	})
	if err != nil {
		return nil, fmt.Errorf("AWS_ENDPOINT_URL: %w", err)
	}
	return &bucket{client, name, strings.TrimLeft(path.Join(prefix, store.PackFolder), "/") + "/", keys}, nil
}

// findKeys never asks the instance metadata service.
func findKeys() (credentials.Value, error) {
	id, secret := os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY")
	if (id == "") != (secret == "") {
		return credentials.Value{}, errors.New("set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or neither")
	}
	if id != "" {
		return credentials.Value{AccessKeyID: id, SecretAccessKey: secret, SessionToken: os.Getenv("AWS_SESSION_TOKEN")}, nil
	}
	home, _ := os.UserHomeDir()
	file := os.Getenv("AWS_SHARED_CREDENTIALS_FILE")
	if file == "" && home != "" {
		file = filepath.Join(home, ".aws", "credentials")
	}
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) && os.Getenv("AWS_PROFILE") == "" {
		return credentials.Value{}, nil
	}
	profile := cmp.Or(os.Getenv("AWS_PROFILE"), "default")
	if file != "" {
		// The parser's errors quote the file, so they are not passed on.
		if keys, err := credentials.NewFileAWSCredentials(file, profile).GetWithContext(nil); err == nil {
			return keys, nil
		}
	}
	return credentials.Value{}, fmt.Errorf("the credentials file %s has no usable profile %q; choose one with AWS_PROFILE", file, profile)
}

func (b *bucket) List(ctx context.Context) ([]store.File, error) {
	var files []store.File
	for object := range b.client.ListObjectsIter(ctx, b.name, minio.ListObjectsOptions{Prefix: b.prefix}) {
		if object.Err != nil {
			return nil, b.explain(object.Err)
		}
		files = append(files, store.File{Name: strings.TrimPrefix(object.Key, b.prefix), Size: object.Size, Modified: object.LastModified})
	}
	return files, ctx.Err() // the listing ends quietly when it is cancelled
}

func (b *bucket) ReadAt(ctx context.Context, name string, buf []byte, offset int64) error {
	var options minio.GetObjectOptions
	if err := options.SetRange(offset, offset+int64(len(buf))-1); err != nil {
		return err
	}
	body, object, _, err := minio.Core{Client: b.client}.GetObject(ctx, b.name, b.prefix+name, options)
	if err != nil {
		return b.explain(err)
	}
	defer body.Close()
	if object.Size >= 0 && object.Size < int64(len(buf)) {
		return io.ErrUnexpectedEOF
	}
	_, err = io.ReadFull(body, buf)
	return b.explain(err) // a broken connection is not a short file
}

func (b *bucket) Write(ctx context.Context, name string, parts [][]byte) error {
	content := bytes.Join(parts, nil) // a retry has to read it again
	_, err := b.client.PutObject(ctx, b.name, b.prefix+name, bytes.NewReader(content), int64(len(content)),
		minio.PutObjectOptions{DisableMultipart: true, SendContentMd5: true})
	return b.explain(err)
}

// explain words an error without the keys, which a server may quote back.
func (b *bucket) explain(err error) error {
	if err == nil {
		return nil
	}
	switch minio.ToErrorResponse(err).Code {
	case minio.NoSuchKey:
		return fs.ErrNotExist
	case "InvalidRange":
		return io.EOF
	}
	text := err.Error()
	for _, secret := range []string{b.keys.SessionToken, b.keys.SecretAccessKey, b.keys.AccessKeyID} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	if b.keys.AccessKeyID == "" {
		text += " (no credentials were found, so the request was anonymous)"
	}
	return fmt.Errorf("bucket %s: %s", b.name, text)
}
