// One cell on the page: its editor, its state and its output.
//
// Letters are commands only while the cell is selected. It becomes so when the user asks for that, and never
// by merely getting the focus. The first letter that is no command ends it, so that words cannot act as commands.

import {$, element, isSaveKey, setList, setText, showMistakes, showProgress, stamp} from './dom.js';
import {Editor} from './editor.js';
import {showOutput} from './output.js';
import {showReference} from './reference.js';
import {Result} from './result.js';
import {post, state} from './server.js';
import {complain, toast, undo} from './toast.js';

export class Cell {
  root = stamp('cell');
  editor = new Editor('The cell’s text', this);
  draft = this.editor.draft;
  result = new Result($('.result', this.root));
  now = null; // its latest live.cellState
  #lastKey = '';

  // The list is the CellList that holds the cell, and the key is what the server knows it by.
  constructor(list, key) {
    const {root} = this;
    this.list = list;
    this.key = key;
    root.cell = this;
    root.onblur = () => root.classList.remove('selected');
    this.editor.area.onfocus = () => root.classList.add('editing');
    $('.bar', root).onclick = ({target}) => target.closest('button') || this.select();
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

  get isInFile() {
    return this.draft.file !== null;
  }

  get remark() {
    return !this.isInFile && this.now ? 'This cell has left the file. Running it puts it back.' : '';
  }

  // refresh shows the latest state, unless that does not have the cell yet.
  refresh() {
    const now = state[`cell ${this.key}`];
    if (!now) return;
    this.draft.follow(now.text, state.revision);
    showOutput($('.output', this.root), state[`output ${this.key}`]);
    this.root.classList.toggle('has-earlier-results', now.results > 0 && now.results < state.revision);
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
    setList($('.jobs', root), now.longJobs, job => element('li', {}, job));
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
    this.root.classList.add('selected');
    this.#lastKey = '';
    $('.bar', this.root).scrollIntoView({block: 'nearest'});
  }

  enter() {
    this.root.classList.add('editing');
    this.editor.area.focus();
  }

  leave() {
    this.#close();
    this.select();
  }

  // close takes the cursor out of the text, and does not select the cell.
  #close() {
    this.root.classList.remove('editing');
    this.root.focus({preventScroll: true});
  }

  discard() {
    if (!this.isInFile) {
      this.list.remove(this);
      return;
    }
    this.draft.discard();
    this.#close();
  }

  get #isChanged() {
    return this.draft.isDirty || this.draft.isSaving;
  }

  // save writes the cell, and leaves the cursor where it is. It resolves to whether the file has the cell's text.
  // If the editor holds a list of cells, each first becomes a cell of the page, so typing goes on in only one.
  save() {
    const {above, below} = this.editor.narrow();
    for (const text of above) this.list.begin(this.above, text).#write();
    const isSaved = this.#write();
    let last = this;
    for (const text of below) {
      last = this.list.begin(last, text);
      last.#write();
    }
    return isSaved;
  }

  async #write() {
    if (this.editor.isBlank && this.#isChanged) return false;
    // Writing a failed cell afresh also mends its indentation.
    if (!this.#isChanged && !(this.now.editable && this.now.state === 'failed')) return true;
    if (!(await this.draft.save(texts => this.#send(texts)))) return false;
    this.result.open();
    return !this.draft.isDirty;
  }

  // finish saves the cell and closes it, or removes it if it is blank. It resolves to whether it closed.
  async finish() {
    if (this.editor.isBlank && this.#isChanged) {
      await this.list.remove(this);
      return false;
    }
    const isSaved = await this.save();
    const isStillHere = this.root.contains(document.activeElement) || document.activeElement === document.body;
    if (isSaved && isStillHere) this.#close();
    return isSaved && isStillHere;
  }

  // run is for Shift-Enter. In a cell that has failed or was stopped, and has no change to save, it tries again.
  async run() {
    const asksAgain = !this.#isChanged && this.now.kind !== 'text' && ['failed', 'stopped'].includes(this.now.state);
    if (asksAgain) post('run').catch(complain);
    if (await this.finish()) (this.below ?? this).select();
  }

  #send(texts) {
    const action = this.isInFile ? 'cell' : 'insert';
    return this.list.save({action, key: this.key, above: this.list.keyAbove(this), ...texts});
  }

  #pressed(event) {
    if (event.target !== this.root) return;
    const action = this.#actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  #actionFor(event) {
    const {key, shiftKey, ctrlKey, metaKey, altKey, repeat} = event;
    const isSecond = key === this.#lastKey && !repeat;
    this.#lastKey = key;
    if (key === 'Enter' && shiftKey) return () => this.run();
    if (isSaveKey(event)) return () => this.save();
    if (ctrlKey || metaKey || altKey) return undefined;
    const up = () => this.above?.select();
    const down = () => this.below?.select();
    if (key.length > 1) {
      return {Enter: () => this.enter(), Escape: () => this.select(), ArrowUp: up, ArrowDown: down}[key];
    }
    const command = {
      k: up,
      j: down,
      a: () => this.list.offer(this.above),
      b: () => this.list.offer(this),
      d: () => isSecond && this.list.remove(this),
      z: undo,
      '?': () => $('#keys').togglePopover(),
    }[key];
    if (command && this.root.classList.contains('selected')) return command;
    this.root.classList.remove('selected');
    return key === ' ' ? undefined : () => toast('Press Enter to type in this cell, or Esc to give commands.');
  }
}
