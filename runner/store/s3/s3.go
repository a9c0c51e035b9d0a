// Package s3 keeps a shared cache in a bucket of Amazon S3, or of any service
// that speaks its protocol. The AWS SDK finds the server, the region and the
// credentials, so whatever the aws command is set up with works here too.
// Start with [Open].
package s3

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"

	"github.com/reweave/reweave/runner/store"
)

// Scheme starts the address of a bucket.
const Scheme = "s3://"

// A bucket is a [store.Remote] whose files are the objects under a prefix.
type bucket struct {
	client       *s3.Client
	name, prefix string
	keys         aws.Credentials // kept so that errors can hide them
}

// Open returns the remote at s3://BUCKET or s3://BUCKET/PREFIX. If no credentials
// are set up, requests are anonymous, which suits a public bucket.
func Open(ctx context.Context, address string) (store.Remote, error) {
	name, prefix, _ := strings.Cut(strings.TrimPrefix(address, Scheme), "/")
	// The address is not repeated, in case it has keys in it.
	if name == "" || strings.Contains(name, ":") || strings.ContainsAny(address, "@?") {
		return nil, errors.New("a bucket's address is s3://BUCKET/PREFIX; " +
			"its keys and its server go in the AWS variables, or in a profile of ~/.aws/config")
	}
	settings, err := loadSettings(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the AWS configuration: %w", err)
	}
	b := &bucket{name: name, prefix: strings.TrimLeft(path.Join(prefix, store.PackFolder), "/") + "/"}
	if settings.Credentials != nil {
		b.keys, err = settings.Credentials.Retrieve(ctx)
		if err != nil {
			return nil, fmt.Errorf("getting AWS credentials: %w", err)
		}
	}
	b.client = newClient(settings)
	endpoint, err := url.Parse(aws.ToString(b.client.Options().BaseEndpoint))
	if err != nil || endpoint.User != nil {
		return nil, errors.New("the AWS endpoint URL must be https://HOST or http://HOST, with no password in it")
	}
	if settings.Region == "" {
		settings.Region = b.askRegion(ctx)
		b.client = newClient(settings)
	}
	return b, nil
}

// loadSettings reads the AWS variables and files. The SDK's last resort is the
// metadata service of an EC2 instance, which is asked only if the user says so.
func loadSettings(ctx context.Context) (aws.Config, error) {
	metadata := imds.ClientDisabled
	if strings.EqualFold(os.Getenv("AWS_EC2_METADATA_DISABLED"), "false") {
		metadata = imds.ClientEnabled
	}
	settings, err := config.LoadDefaultConfig(ctx, config.WithEC2IMDSClientEnableState(metadata))
	lastResort := aws.IsCredentialsProvider(settings.Credentials, (*ec2rolecreds.Provider)(nil))
	if lastResort && metadata == imds.ClientDisabled {
		settings.Credentials = nil
	}
	return settings, err
}

const defaultRegion = "us-east-1"

func newClient(settings aws.Config) *s3.Client {
	return s3.NewFromConfig(settings, func(o *s3.Options) {
		o.Region = cmp.Or(o.Region, defaultRegion)
		// Other servers than Amazon's seldom have a host name for each bucket, or its newer checksums.
		style := addressingStyle()
		o.UsePathStyle = style == "path" || style != "virtual" && o.BaseEndpoint != nil
		o.RequestChecksumCalculation = aws.RequestChecksumCalculationWhenRequired
		o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
	})
}

// addressingStyle reads the profile's addressing_style, which the aws command knows and the SDK does not.
// With virtual, the bucket is named in the host name, and with path, in the URL's path.
func addressingStyle() string {
	variables, _ := config.NewEnvConfig() // the SDK has reported any mistake
	text, _ := os.ReadFile(cmp.Or(variables.SharedConfigFile, config.DefaultSharedConfigFilename()))
	var profile string
	for line := range strings.Lines(string(text)) {
		if heading, found := strings.CutPrefix(strings.TrimSpace(line), "["); found {
			heading, _, _ = strings.Cut(heading, "]")
			profile = strings.Trim(strings.TrimPrefix(heading, "profile "), ` "`)
		}
		name, value, _ := strings.Cut(line, "=")
		if profile == cmp.Or(variables.SharedConfigProfile, "default") && strings.TrimSpace(name) == "addressing_style" {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// askRegion returns the bucket's region, which a server names even when it
// refuses. If it does not answer, the first real request says why.
func (b *bucket) askRegion(ctx context.Context) string {
	answer, err := b.client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: &b.name})
	if err == nil {
		return aws.ToString(answer.BucketRegion)
	}
	refusal, ok := errors.AsType[*awshttp.ResponseError](err)
	if !ok || refusal.Response.Response == nil {
		return ""
	}
	return refusal.Response.Header.Get("X-Amz-Bucket-Region")
}

func (b *bucket) List(ctx context.Context) ([]store.File, error) {
	var files []store.File
	query := &s3.ListObjectsV2Input{Bucket: &b.name, Prefix: &b.prefix, Delimiter: new("/")}
	pages := s3.NewListObjectsV2Paginator(b.client, query)
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, b.explain(err)
		}
		for _, object := range page.Contents {
			files = append(files, store.File{
				Name:     strings.TrimPrefix(aws.ToString(object.Key), b.prefix),
				Size:     aws.ToInt64(object.Size),
				Modified: aws.ToTime(object.LastModified),
			})
		}
	}
	return files, nil
}

func (b *bucket) ReadAt(ctx context.Context, name string, buf []byte, offset int64) error {
	object, err := b.client.GetObject(ctx, &s3.GetObjectInput{
		Bucket: &b.name,
		Key:    new(b.prefix + name),
		Range:  new(fmt.Sprintf("bytes=%d-%d", offset, offset+int64(len(buf))-1)),
	})
	if err != nil {
		return b.explain(err)
	}
	defer object.Body.Close()
	if object.ContentLength != nil && *object.ContentLength < int64(len(buf)) {
		return io.ErrUnexpectedEOF
	}
	_, err = io.ReadFull(object.Body, buf)
	return b.explain(err) // a broken connection is not a short file
}

func (b *bucket) Write(ctx context.Context, name string, parts [][]byte) error {
	content := bytes.Join(parts, nil) // a retry has to read it again
	sum := md5.Sum(content)
	_, err := b.client.PutObject(ctx, &s3.PutObjectInput{
		Bucket:     &b.name,
		Key:        new(b.prefix + name),
		Body:       bytes.NewReader(content),
		ContentMD5: new(base64.StdEncoding.EncodeToString(sum[:])),
	})
	return b.explain(err)
}

func (b *bucket) Remove(ctx context.Context, name string) error {
	_, err := b.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &b.name, Key: new(b.prefix + name)})
	return b.explain(err)
}

// explain turns an error into one that a [store.Remote] promises, or else words
// it without the keys, which a server may quote back.
func (b *bucket) explain(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	if answer, ok := errors.AsType[smithy.APIError](err); ok {
		switch answer.ErrorCode() {
		case "NoSuchKey":
			return fs.ErrNotExist
		case "InvalidRange":
			return io.EOF
		}
		text = answer.ErrorCode() + ": " + answer.ErrorMessage()
	}
	for _, secret := range []string{b.keys.SessionToken, b.keys.SecretAccessKey, b.keys.AccessKeyID} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	if !b.keys.HasKeys() {
		text += " (no credentials were found, so the request was anonymous)"
	}
	return fmt.Errorf("bucket %s: %s", b.name, text)
}
