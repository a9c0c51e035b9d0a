// One cell on the page: its editor, its state and its output.

import {$, element, setList, setText, showMistakes, showProgress, stamp} from './dom.js';
import {Editor} from './editor.js';
import {showOutput} from './output.js';
import {showReference} from './reference.js';
import {Result} from './result.js';
import {post, saveEdit, state} from './server.js';
import {complain, undo} from './toast.js';

export class Cell {
  root = stamp('cell');
  editor = new Editor('The cell’s text', this);
  draft = this.editor.draft;
  result = new Result($('.result', this.root));
  key = 0; // by which the server knows it; 0 while it is not in the file
  now = null; // its latest live.cellState
  #lastKey = '';

  // The list is the CellList that holds the cell.
  constructor(list) {
    const {root} = this;
    this.list = list;
    root.cell = this;
    root.onkeydown = event => this.#pressed(event);
    $('.source', root).append(this.editor.root);
    $('.edit', root).onclick = () => this.enter();
    $('.help', root).onclick = () => this.#toggleReference();
    $('.remove', root).onclick = () => list.remove(this);
    $('.add', root).onclick = () => list.offer(this);
    $('.failed-job', root).onclick = () => this.result.open(this.now.failedJob);
    $('.output', root).ondblclick = () => this.now?.kind === 'text' && this.enter();
  }

  get above() {
    return this.root.previousElementSibling?.cell;
  }

  get below() {
    return this.root.nextElementSibling?.cell;
  }

  get remark() {
    return !this.key && this.now ? 'This cell has left the file. Running it puts it back.' : '';
  }

  // refresh shows the latest state, unless that does not have the cell yet.
  refresh() {
    const now = state[`cell ${this.key}`];
    if (!now) return;
    this.draft.follow(now.text, state.revision);
    showOutput($('.output', this.root), state[`output ${this.key}`]);
    if (now !== this.now) this.#show(now);
  }

  #show(now) {
    const {root} = this;
    this.now = now;
    Object.assign(root.dataset, {kind: now.kind, state: now.state, verdict: now.verdict, fresh: now.fresh});
    root.ariaLabel = `${now.kind} ${now.name}`;
    for (const part of ['name', 'about', 'time', 'detail']) setText($(`.${part}`, root), now[part]);
    setText($('.state', root), now.label);
    showProgress($('progress', root), now);
    showMistakes(root, now.mistakes);
    setList($('.notes', root), now.notes, note => element('li', {}, note));
    setList($('.jobs', root), now.longJobs, ({name, detail, progress}) =>
      element('li', {}, progress > 0 ? element('meter', {value: progress}) : '', `${name}: ${detail}`));
    $('.failed-job', root).hidden = !now.failedJob;
    $('.commands', root).hidden = !now.editable;
    $('.source', root).hidden = !now.editable && !this.draft.isDirty;
    this.editor.mark((now.mistakes ?? []).map(mistake => mistake.line - now.line));
    this.result.follow(this.key, now);
  }

  painted() {
    const reference = $('.reference', this.root);
    this.root.classList.toggle('dirty', this.draft.isDirty);
    $('.help', this.root).hidden = this.editor.isProse;
    if (!reference.hidden) showReference(reference, this.draft.text);
  }

  #toggleReference() {
    const reference = $('.reference', this.root);
    reference.hidden = !reference.hidden;
    $('.help', this.root).ariaExpanded = !reference.hidden;
    this.painted();
  }

  select() {
    this.root.focus({preventScroll: true});
    $('.bar', this.root).scrollIntoView({block: 'nearest'});
  }

  enter() {
    this.root.classList.add('editing');
    this.editor.area.focus();
  }

  leave() {
    this.root.classList.remove('editing');
    this.select();
  }

  discard() {
    if (!this.key) {
      this.list.remove(this);
      return;
    }
    this.draft.discard();
    this.leave();
  }

  // run saves the cell. andMoveOn is true for Shift-Enter, false for Ctrl-Enter, and absent for the button.
  async run(andMoveOn) {
    const {draft, editor} = this;
    if (this.now?.editable === false && !draft.isDirty) return;
    if (editor.isBlank) {
      await this.list.remove(this);
      return;
    }
    // Writing a cell afresh also mends its indentation, and tries it again.
    if (draft.isDirty || draft.isSaving || this.now.state === 'failed') {
      const isSaved = await draft.save(texts => this.#send(texts));
      if (!isSaved) return;
      this.result.open();
    } else if (this.now.kind !== 'text' && ['failed', 'stopped'].includes(state.run.state)) {
      post('run').catch(complain);
    }
    const hasMovedOn = !this.root.contains(document.activeElement) && document.activeElement !== document.body;
    if (hasMovedOn || draft.isDirty) return;
    if (andMoveOn !== false || editor.isProse) this.leave();
    if (andMoveOn) this.below?.select();
  }

  async #send(texts) {
    const place = this.key ? {action: 'cell', key: this.key} : {action: 'insert', key: this.list.keyAbove(this)};
    const saved = await saveEdit({...place, ...texts});
    this.list.assign(this, saved);
    return saved;
  }

  #pressed(event) {
    if (event.target !== this.root) return;
    const action = this.#actionFor(event);
    this.#lastKey = this.#lastKey === event.key ? '' : event.key;
    if (!action) return;
    event.preventDefault();
    action();
  }

  #actionFor({key, shiftKey, ctrlKey, metaKey, altKey}) {
    const isCommand = ctrlKey || metaKey;
    if (key === 'Enter' && (shiftKey || isCommand)) return () => this.run(shiftKey);
    if (isCommand || altKey) return undefined;
    if (key === 'd' && this.#lastKey === 'd') return () => this.list.remove(this);
    const up = () => this.above?.select();
    const down = () => this.below?.select();
    return {
      Enter: () => this.enter(),
      ArrowUp: up,
      k: up,
      ArrowDown: down,
      j: down,
      a: () => this.list.offer(this.above),
      b: () => this.list.offer(this),
      z: undo,
      '?': () => $('#keys').togglePopover(),
    }[key];
  }
}
