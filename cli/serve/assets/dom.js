// Small helpers for the DOM. Only HTML that the server's templates made is
// parsed. All else is set as text, so that users' text stays text.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

// stamp copies one of the templates in toolbar.html.
export const stamp = id => $(`template#${id}`).content.firstElementChild.cloneNode(true);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, properties) => element('button', {type: 'button', ...properties}, text);

// setText leaves equal text alone, so that a selection in it survives.
export function setText(target, text = '') {
  if (target.textContent !== text) target.textContent = text;
}

const shownLists = new WeakMap();

// setList makes an element for each item, unless the target already shows those items.
export function setList(target, items, make) {
  const description = JSON.stringify(items ?? []);
  if (shownLists.get(target) === description) return;
  shownLists.set(target, description);
  keepFocus(target, () => target.replaceChildren(...(items ?? []).map(make)));
}

// keepFocus gives the focus, after a change, to the control that has taken the place of the one that had it.
function keepFocus(root, change) {
  const controls = () => $$('button, input, select', root);
  const focused = controls().indexOf(document.activeElement);
  change();
  controls()[focused]?.focus({preventScroll: true});
}

// showMistakes lets a mistake's first line wrap, but not those under it, or the caret would slip.
export function showMistakes(root, mistakes) {
  setList($('.mistakes', root), mistakes, ({text}) => {
    const [message] = text.split('\n');
    return element('pre', {}, element('span', {}, message), text.slice(message.length));
  });
}

// showProgress sweeps the bar to and fro until there is a share to show.
export function showProgress(bar, {state, progress}) {
  bar.hidden = state !== 'running';
  if (progress > 0 && progress < 1) bar.value = progress;
  else bar.removeAttribute('value');
}

// isTyping says whether the cursor is in a field. The answer to a request must then leave it there.
export const isTyping = () => document.activeElement.matches('textarea, input');

// isSaveKey says whether a key event is Ctrl-S or Ctrl-Enter, which save and leave the cursor where it is.
export const isSaveKey = ({key, ctrlKey, metaKey}) => (ctrlKey || metaKey) && ['Enter', 's', 'S'].includes(key);

// reveal scrolls to an element, and gives it the focus.
export function reveal(target) {
  target?.focus({preventScroll: true});
  target?.scrollIntoView();
}
