// A cell's output, which is its section of the report.

import {$, $$, element} from './dom.js';

// showOutput takes a live.output, or nothing.
export function showOutput(target, output) {
  const version = output?.version ?? '';
  if (target.dataset.version === version) return;
  target.dataset.version = version;

  // The images of a template do not load until it is attached.
  const {content} = element('template', {innerHTML: output?.html ?? ''});
  const files = new Map((output?.paths ?? []).map(path => [path, path.split('/').map(encodeURIComponent).join('/')]));
  for (const attribute of ['src', 'href']) {
    for (const link of $$(`[${attribute}]`, content)) {
      const file = files.get(decode(link.getAttribute(attribute)));
      if (file) link.setAttribute(attribute, `files/${version}/${file}`);
    }
  }
  $('.prose', content)?.removeAttribute('id'); // prose is rendered on its own, so its ids are all alike

  // The old picture's height is kept until the new one has loaded, so that the page does not jump.
  const picture = $('.picture img', content);
  const release = () => target.style.removeProperty('min-height');
  if (picture) {
    target.style.minHeight = `${target.offsetHeight}px`;
    picture.addEventListener('load', release);
    picture.addEventListener('error', release);
  } else {
    release();
  }
  target.replaceChildren(content);
}

// decode gives nothing for an address that is malformed, as one in prose may be.
function decode(address) {
  try {
    return decodeURIComponent(address);
  } catch {
    return undefined;
  }
}
