// The editor of a cell or of the whole file: a clear textarea over a coloured copy of its text.

import {Completion} from './completion.js';
import {splitList} from './cursor.js';
import {$, element, isSaveKey, setText, stamp} from './dom.js';
import {Draft} from './draft.js';
import {highlight} from './highlight.js';
import {fromMarkdown, isProse, toMarkdown} from './prose.js';
import {Warning} from './warning.js';

export class Editor {
  root = stamp('editor');
  area = $('textarea', this.root);
  draft = new Draft(() => this.paint());
  isProse = false;

  #shown = null; // the draft's text that the area stands for
  #marked = [];

  // The owner has a method for each thing that the user can ask: run() for Shift-Enter, save() for Ctrl-S, leave()
  // for Esc, and finish() and discard() for the buttons. Its painted() is called after each change. Its
  // property isFile says that the text is a whole notebook, and remark is shown as a warning.
  constructor(label, owner) {
    this.owner = owner;
    this.warning = new Warning(this.draft, () => owner.finish());
    this.completion = new Completion(this);
    this.root.append(this.warning.root);
    this.area.ariaLabel = label;
    this.area.oninput = event => this.#typed(event);
    this.area.onkeydown = event => this.#pressed(event);
    $('.save', this.root).onclick = () => owner.finish();
    $('.discard', this.root).onclick = () => owner.discard();
  }

  get isBlank() {
    return !this.area.value.trim();
  }

  // mark highlights the lines that have mistakes, counted from 0.
  mark(lines) {
    if (lines.join() === this.#marked.join()) return;
    this.#marked = lines;
    this.paint();
  }

  paint() {
    const {text, isDirty} = this.draft;
    if (text !== this.#shown) this.#load(text);
    const lines = this.area.value.split('\n').map((line, i) => {
      const className = !isDirty && this.#marked.includes(i) ? 'marked' : '';
      return element('div', {className}, ...(this.isProse ? [line] : highlight(line)));
    });
    $('.code pre', this.root).replaceChildren(...lines);
    $('.unsaved', this.root).hidden = !isDirty && !this.owner.isFile;
    setText($('.unsaved span', this.root), isDirty ? 'Not saved. Shift-Enter saves and runs.' : '');
    setText($('.discard', this.root), isDirty ? 'Discard' : 'Close');
    this.warning.show(this.owner.remark);
    this.owner.painted?.();
  }

  // replace types over a range. It goes through the browser, so that its undo still works.
  replace(start, end, text) {
    this.area.setSelectionRange(start, end);
    document.execCommand(text ? 'insertText' : 'delete', false, text);
  }

  // narrow is for a text that lists several cells. It keeps the one that has the cursor, and returns the others.
  narrow() {
    const {text} = this.draft;
    const cells = splitList(text);
    if (cells[0] === text) return {above: [], below: []};
    const toCursor = splitList(text.slice(0, this.area.selectionStart));
    const own = toCursor.length - 1;
    this.draft.type(cells[own]);
    const cursor = (this.isProse ? toMarkdown(toCursor[own]) : toCursor[own]).length;
    this.area.setSelectionRange(cursor, cursor);
    return {above: cells.slice(0, own), below: cells.slice(own + 1)};
  }

  #load(text) {
    this.#shown = text;
    this.isProse = !this.owner.isFile && isProse(text);
    this.area.placeholder = this.isProse ? 'Markdown' : '';
    const value = this.isProse ? toMarkdown(text) : text;
    const {area} = this;
    const {selectionStart, selectionEnd} = area;
    // Saving trims the blank lines at the end, but the user may be about to type below them.
    const hasCursor = document.activeElement === area;
    if (area.value !== value && !(hasCursor && area.value.trimEnd() === value.trimEnd())) {
      area.value = value;
      if (hasCursor) area.setSelectionRange(selectionStart, selectionEnd);
    }
    this.completion.close();
  }

  #typed(event) {
    const {base} = this.draft;
    let text = this.area.value;
    if (this.isProse) text = base !== null && text === toMarkdown(base) ? base : fromMarkdown(text);
    this.#shown = text;
    this.draft.type(text);
    if (event.inputType === 'insertText' || this.completion.isOpen) this.completion.update();
  }

  #pressed(event) {
    if (event.isComposing) return;
    const action = this.completion.actionFor(event) ?? this.#actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  #actionFor(event) {
    const {key, shiftKey} = event;
    if (key === 'Enter' && shiftKey) return () => this.owner.run();
    if (isSaveKey(event)) return () => this.owner.save();
    if (key === 'Escape') return () => this.owner.leave();
    if (key === 'Enter') return () => this.#newLine();
    if (key === 'Tab') return () => this.#indent(shiftKey);
    return undefined;
  }

  #lineStart() {
    return this.area.value.slice(0, this.area.selectionStart).lastIndexOf('\n') + 1;
  }

  // newLine keeps the indentation, and goes deeper after a key that has no value yet.
  #newLine() {
    const {value, selectionStart, selectionEnd} = this.area;
    const before = value.slice(this.#lineStart(), selectionStart);
    const lead = before.match(this.isProse ? /^ */ : /^ *(- +)?/)[0];
    const opensBlock = !this.isProse && /:( [|>])? *$/.test(before);
    this.replace(selectionStart, selectionEnd, `\n${' '.repeat(lead.length + (opensBlock ? 2 : 0))}`);
  }

  #indent(isOutwards) {
    const {value, selectionStart: start, selectionEnd: end} = this.area;
    if (start === end && !isOutwards) {
      this.replace(start, end, '  ');
      return;
    }
    const from = this.#lineStart();
    const to = start === end ? end + value.slice(end).search(/\n|$/) : end;
    const lines = value.slice(from, to);
    const moved = isOutwards ? lines.replace(/^ {1,2}/gm, '') : lines.replace(/^(?=.)/gm, '  ');
    if (moved === lines) return;
    this.replace(from, to, moved);
    if (start !== end) this.area.setSelectionRange(from, from + moved.length);
  }
}
