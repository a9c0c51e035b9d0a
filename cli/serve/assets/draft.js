// The one model behind the editors of a cell, of a param and of the whole file. It knows no DOM.
//
// A Draft holds three texts:
//
//   file  what the notebook has now, or null if this part is not in it
//   text  what the editor shows
//   base  what the file had when the typing began, or null for a new cell
//
// Whenever the text is no change of the user's, it is the file's. Otherwise it
// stays as it was typed, until it is saved or discarded. The server saves it
// only if the file still has the base.
export class Draft {
  static #queue = Promise.resolve(); // of the saves of all drafts

  file = '';
  text = '';
  base = '';
  refusal = ''; // why the last save failed

  #revision = 0; // of the notebook, from which file was taken
  #saving = 0; // how many saves are under way or waiting
  #onChange;

  constructor(onChange = () => {}) {
    this.#onChange = onChange;
  }

  get isDirty() {
    return this.file === null || this.text !== this.base;
  }

  get isSaving() {
    return this.#saving > 0;
  }

  // isConflicted says whether the file has changed under the user's own changes.
  get isConflicted() {
    return this.isDirty && !this.isSaving && this.file !== null && this.file !== this.base;
  }

  // begin starts a text that is not in the file yet.
  begin(text) {
    this.file = null;
    this.base = null;
    this.type(text);
  }

  type(text) {
    this.text = text;
    this.#settle();
  }

  // follow takes the file's text at some revision. News that a save has overtaken is ignored.
  follow(file, revision) {
    if (revision < this.#revision) return;
    this.#revision = revision;
    if (file === this.file) return;
    this.file = file;
    this.#settle();
  }

  discard() {
    this.file ??= '';
    this.base = this.file;
    this.type(this.file);
  }

  // overrule consents to replacing the text that a warning showed, and no newer one.
  overrule(shown) {
    this.base = shown;
    this.#settle();
  }

  // save calls send({base, text}), which resolves to {text, revision} as they were written. Saves take turns,
  // so that none is lost and new cells keep their order. It resolves to the answer, or to nothing if it is refused.
  save(send) {
    this.#saving++;
    Draft.#queue = Draft.#queue.then(() => this.#send(send));
    return Draft.#queue;
  }

  async #send(send) {
    const sent = this.text;
    try {
      const saved = await send({base: this.base, text: sent});
      if (this.text === sent) this.text = saved.text;
      this.base = saved.text;
      this.refusal = '';
      this.follow(saved.text, saved.revision);
      return saved;
    } catch (error) {
      this.refusal = error.message;
      return undefined;
    } finally {
      this.#saving--;
      this.#settle();
    }
  }

  #settle() {
    const isUnchanged = !this.isDirty || this.text === this.file;
    if (isUnchanged && !this.isSaving && this.file !== null) {
      this.text = this.file;
      this.base = this.file;
      this.refusal = '';
    }
    this.#onChange();
  }
}
