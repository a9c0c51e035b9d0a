// attach.js finds the data of tables and networks in the page, now and whenever cells are added, and starts on it.

/** Makes an element. Its children are nodes or plain text, so users' text is never read as markup. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, onclick, ariaLabel = null) {
  return element('button', {type: 'button', onclick, ariaLabel}, text);
}

const byBaseLetter = new Intl.Collator('en', {sensitivity: 'base'});
const PLAIN_LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'AE', 'OE'];
const plainLetters = {};

/** The plain letters under which a dictionary files a letter, such as L for Ł, or else the letter itself. */
function plainLetter(letter) {
  return plainLetters[letter] ??= PLAIN_LETTERS.find(plain => byBaseLetter.compare(plain, letter) === 0) ?? letter;
}

/** Drops case, accents and strokes, so that a search for "lukasz barabasi" finds Łukasz Barabási. */
function fold(text) {
  return text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '').toUpperCase().replace(/[^\0-\x7f]/g, plainLetter);
}

function count(n, noun) {
  return `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;
}

const attached = new WeakSet();

function attach() {
  for (const data of document.querySelectorAll('.cell > script.rows, .cell > script.networks')) {
    if (!attached.has(data)) {
      attached.add(data);
      const explore = data.matches('.rows') ? exploreTable : exploreNetworks;
      explore(data.parentElement, JSON.parse(data.textContent));
    }
  }
}

function start() {
  attach();
  new MutationObserver(attach).observe(document.body, {childList: true, subtree: true});
}

if (document.readyState === 'loading') {
  document.addEventListener('DOMContentLoaded', start);
} else {
  start();
}
