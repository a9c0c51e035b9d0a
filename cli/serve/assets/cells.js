// The list of cells: their order, and adding and removing them.

import {Cell} from './cell.js';
import {$, setText} from './dom.js';
import {offerStarters} from './menu.js';
import {get, saveEdit, state} from './server.js';
import {complain, toast} from './toast.js';

export class CellList {
  #byKey = new Map(); // the cells that are in the file
  #revision = 0; // the last in which this page added or removed a cell, so that older news must wait

  // The top is what stands above the first cell.
  constructor(root, top) {
    this.root = root;
    this.top = top;
    $('.add', top).onclick = () => this.offer(undefined);
  }

  get hasUnsaved() {
    return [...this.root.children].some(({cell}) => cell.draft.isDirty);
  }

  find(key) {
    return this.#byKey.get(key);
  }

  // refresh follows the latest state. It moves only the cells that are out of place, since that takes their focus.
  refresh() {
    if (state.revision < this.#revision) return;
    for (const cell of this.#byKey.values()) {
      if (!state.order.includes(cell.key)) this.#vanish(cell);
    }
    let previous;
    for (const key of state.order) {
      const cell = this.find(key) ?? this.#make(key);
      if (!cell.root.isConnected || this.keyAbove(cell) !== (previous?.key ?? 0)) this.#place(cell, previous);
      cell.refresh();
      previous = cell;
    }
  }

  // keyAbove is the key of the nearest cell above that is in the file, or 0.
  keyAbove(cell) {
    let above = cell.above;
    while (above && !above.key) above = above.above;
    return above?.key ?? 0;
  }

  // assign gives a cell the key under which the server has saved it, whether or not the news of that came first.
  assign(cell, {key, revision}) {
    if (!key || key === cell.key) return;
    this.find(key)?.root.remove();
    this.#byKey.delete(cell.key);
    this.#byKey.set(key, cell);
    this.#revision = revision;
    cell.key = key;
    this.refresh();
  }

  // offer opens the menu of cells to add below a cell, or else at the top.
  offer(above) {
    offerStarters($('.adder', above?.root ?? this.top), async name => {
      const after = above ? above.key || this.keyAbove(above) : 0;
      try {
        this.#add(above, await get('starter', {name, after}));
      } catch (error) {
        complain(error);
      }
    });
  }

  async remove(cell) {
    const {draft, key, now} = cell;
    const keyAbove = this.keyAbove(cell);
    const unsaved = draft.isDirty && !cell.editor.isBlank ? draft.text : null;
    let undoing = () => this.#add(this.find(keyAbove), unsaved ?? draft.text);
    let message = `Removed ${now?.name || 'the cell'}`;
    const neighbour = cell.below ?? cell.above;
    if (key) {
      const saved = await saveEdit({action: 'remove', key, base: draft.base}).catch(complain);
      if (!saved) return;
      undoing = () => this.#restore(keyAbove, saved.removal, unsaved);
      if (saved.removal.hasComment) message += ' and the comment above it';
      this.#revision = saved.revision;
    }
    this.#drop(cell);
    neighbour?.select();
    toast(`${message}.`, undoing);
  }

  // restore puts back a removed cell as the file had it, and then what had been typed in it.
  async #restore(keyAbove, removal, unsaved) {
    const saved = await saveEdit({action: 'restore', key: keyAbove, removal});
    const cell = new Cell(this);
    this.#place(cell, this.find(keyAbove));
    cell.draft.follow(saved.text, saved.revision);
    this.assign(cell, saved);
    if (unsaved !== null) cell.draft.type(unsaved);
    cell.select();
  }

  // add begins a cell, which reaches the file when it is run. The cursor goes to the first value that is left out.
  #add(above, text) {
    const cell = new Cell(this);
    this.#place(cell, above?.root.isConnected ? above : undefined);
    setText($('.about', cell.root), 'new cell');
    cell.draft.begin(text);
    cell.enter();
    const {area} = cell.editor;
    const gap = area.value.search(/(?<=: )$/m);
    if (gap >= 0) area.setSelectionRange(gap, gap);
  }

  #make(key) {
    const cell = new Cell(this);
    cell.key = key;
    this.#byKey.set(key, cell);
    return cell;
  }

  #place(cell, above) {
    if (above) above.root.after(cell.root);
    else this.root.prepend(cell.root);
  }

  // vanish is for a cell that has left the file. What was typed in it stays on the page.
  #vanish(cell) {
    if (!cell.draft.isDirty && !cell.draft.isSaving) {
      this.#drop(cell);
      return;
    }
    this.#byKey.delete(cell.key);
    cell.key = 0;
    cell.draft.follow(null, state.revision);
    cell.draft.begin(cell.draft.text);
  }

  #drop(cell) {
    this.#byKey.delete(cell.key);
    cell.root.remove();
  }
}
