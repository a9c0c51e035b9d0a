// A cell's output, which is its section of the report.

import {$, $$, element} from './dom.js';

// A relative address names one of the section's own files. It has no scheme, and is no place on the page.
const RELATIVE = /^(?![a-z][\w+.-]*:)[^#/]/i;

// showOutput takes a live.output, or nothing.
export function showOutput(target, output) {
  const version = output?.version ?? '';
  if (target.dataset.version === version) return;
  target.dataset.version = version;

  // The images of a template do not load until it is attached.
  const {content} = element('template', {innerHTML: output?.html ?? ''});
  for (const attribute of ['src', 'href']) {
    for (const link of $$(`[${attribute}]`, content)) {
      const address = link.getAttribute(attribute);
      if (RELATIVE.test(address)) link.setAttribute(attribute, `files/${version}/${address}`);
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
