// What stands under an editor when its draft cannot be saved.

import {$, setText, stamp} from './dom.js';

export class Warning {
  root = stamp('warning');
  #shown = null; // the file's text, if the warning names it

  constructor(draft, save) {
    this.draft = draft;
    $('.overwrite', this.root).onclick = () => {
      draft.overrule(this.#shown);
      save();
    };
    $('.take', this.root).onclick = () => draft.discard();
  }

  // show takes what to say if there is neither a conflict nor a refusal.
  show(otherwise = '') {
    const {isConflicted, file, refusal} = this.draft;
    let message = otherwise;
    if (isConflicted) message = 'This changed on disk while you were editing. The file now has:';
    else if (refusal) message = `Not saved: ${refusal}.`;
    this.#shown = file;
    this.root.hidden = !message;
    setText($('p', this.root), message);
    setText($('pre', this.root), isConflicted ? file : '');
    $('.choices', this.root).hidden = !isConflicted;
  }
}
