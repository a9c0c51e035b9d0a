// The list of cells: their order, and adding and removing them.

import {Cell} from './cell.js';
import {$, isTyping, setText} from './dom.js';
import {offerStarters} from './menu.js';
import {get, reach, saveEdit, state} from './server.js';
import {complain, toast} from './toast.js';

// The server counts keys up from 1, so those of the page's new cells begin far above.
const newKey = () => Math.floor(2 ** 30 * (1 + Math.random()));

export class CellList {
  #byKey = new Map(); // the cells on the page, and the removed ones that hold unsaved text
  #revision = 0; // the last in which this page changed a cell, so that older news must wait

  // The top is what stands above the first cell.
  constructor(root, top) {
    this.root = root;
    this.top = top;
    $('.add', top).onclick = () => this.offer(undefined);
  }

  get #shown() {
    return [...this.root.children].map(({cell}) => cell);
  }

  get hasUnsaved() {
    return this.#shown.some(cell => cell.draft.isDirty);
  }

  find(key) {
    return this.#byKey.get(key);
  }

  // refresh follows the latest state.
  refresh() {
    if (state.revision < this.#revision) return;
    const focused = document.activeElement;
    for (const cell of this.#shown) {
      if (cell.isInFile && !state.order.includes(cell.key)) this.#vanish(cell);
    }
    let previous;
    for (const key of state.order) {
      const cell = this.find(key) ?? this.#make(key);
      if (!cell.root.isConnected || this.keyAbove(cell) !== (previous?.key ?? 0)) this.#place(cell, previous);
      cell.refresh();
      previous = cell;
    }
    if (document.activeElement !== focused) focused.focus({preventScroll: true}); // moving a cell took it
  }

  // keyAbove is the key of the nearest cell above that is in the file, or 0.
  keyAbove(cell) {
    let above = cell.above;
    while (above && !above.isInFile) above = above.above;
    return above?.key ?? 0;
  }

  // save sends a live.Edit of a cell.
  async save(edit) {
    const saved = await saveEdit(edit);
    this.#revision = Math.max(this.#revision, saved.revision);
    return saved;
  }

  // offer opens the menu of cells to add below a cell, or else at the top.
  offer(above) {
    offerStarters($('.adder', above?.root ?? this.top), async name => {
      const after = above?.isInFile === false ? this.keyAbove(above) : (above?.key ?? 0);
      try {
        this.#add(above, await get('starter', {name, after}));
      } catch (error) {
        complain(error);
      }
    });
  }

  async remove(cell) {
    const {draft, key, now, above, isInFile} = cell;
    const neighbour = cell.below ?? above;
    const keepsTyping = isInFile && draft.isDirty && !cell.editor.isBlank;
    let undoing = () => this.#add(this.find(above?.key), draft.text);
    let message = `Removed ${now?.name || 'the cell'}`;
    if (isInFile) {
      const saved = await this.save({action: 'remove', key, base: draft.base}).catch(complain);
      if (!saved) return;
      undoing = () => this.#restore(key);
      if (saved.tookComment) message += ' and the comment above it';
    }
    cell.root.remove();
    if (!keepsTyping) this.#byKey.delete(key);
    if (!isTyping()) neighbour?.select();
    toast(`${message}.`, undoing);
  }

  // restore puts back a removed cell as the file had it. What had been typed in it comes back too.
  async #restore(key) {
    const {revision} = await this.save({action: 'restore', key});
    await reach(revision);
    if (!isTyping()) this.find(key)?.select();
  }

  // begin makes a cell below another, or else at the top. It reaches the file when it is saved.
  begin(above, text) {
    const cell = this.#make(newKey());
    this.#place(cell, above?.root.isConnected ? above : undefined);
    setText($('.about', cell.root), 'new cell');
    cell.draft.begin(text);
    return cell;
  }

  // add begins a cell, and puts the cursor at the first value that is left out.
  #add(above, text) {
    const cell = this.begin(above, text);
    cell.enter();
    const {area} = cell.editor;
    const gap = area.value.search(/(?<=: )$/m);
    if (gap >= 0) area.setSelectionRange(gap, gap);
  }

  #make(key) {
    const cell = new Cell(this, key);
    this.#byKey.set(key, cell);
    return cell;
  }

  #place(cell, above) {
    if (above) above.root.after(cell.root);
    else this.root.prepend(cell.root);
  }

  // vanish is for a cell that has left the file. If it holds unsaved text, it stays on the page.
  #vanish(cell) {
    if (cell.draft.isDirty || cell.draft.isSaving) {
      cell.draft.follow(null, state.revision);
      return;
    }
    this.#byKey.delete(cell.key);
    cell.root.remove();
  }
}
