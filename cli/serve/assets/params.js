// The controls that set the notebook's params.

import {$, element, isSaveKey, setList, setText, stamp} from './dom.js';
import {Draft} from './draft.js';
import {saveEdit} from './server.js';
import {Warning} from './warning.js';

const isNumber = text => /^-?\d+(\.\d+)?$/.test(text);
const isFlag = text => text === 'true' || text === 'false';

// A Control has a field of each form, and shows those that suit its param's value.
class Control {
  root = stamp('param');
  draft = new Draft(() => this.#paint());
  warning = new Warning(this.draft, () => this.#save());
  field = $('[type=text]', this.root);
  menu = $('select', this.root);
  box = $('[type=checkbox]', this.root);
  slider = $('[type=range]', this.root);

  constructor(name) {
    const {draft, field, menu, box, slider} = this;
    this.name = name;
    this.root.append(this.warning.root);
    this.slider.ariaLabel = name;
    setText($('label', this.root), name);
    $('label', this.root).htmlFor = `param-${name}`;

    field.oninput = () => draft.type(field.value);
    field.onblur = () => this.#save();
    field.onkeydown = event => this.#pressed(event);
    slider.oninput = () => draft.type(slider.value);
    slider.onchange = () => this.#save();
    menu.onchange = () => this.#set(menu.value);
    box.onchange = () => this.#set(String(box.checked));
  }

  show(param, revision) {
    this.param = param;
    this.draft.follow(param.value, revision);
    this.#paint();
  }

  #paint() {
    const {param, draft, field, menu, box, slider} = this;
    let main = field;
    if (param.choices) main = menu;
    else if (isFlag(param.value)) main = box;
    // A field that is being typed in stays, whatever the file has.
    if (document.activeElement === field && draft.isDirty) main = field;

    for (const input of [field, menu, box]) {
      input.hidden = input !== main;
      input.id = input === main ? `param-${this.name}` : '';
      input.disabled = param.locked;
    }
    if (field.value !== draft.text) field.value = draft.text;
    setList(menu, param.choices, choice => element('option', {}, choice));
    menu.value = draft.text;
    box.checked = draft.text === 'true';
    slider.hidden = !param.slider || !isNumber(param.value);
    Object.assign(slider, param.slider, {disabled: param.locked});
    slider.value = draft.text;

    this.root.title = param.doc;
    this.root.classList.toggle('long', Math.max(param.value.length, this.name.length) > 15);
    setText($('small', this.root), param.note);
    this.warning.show();
  }

  #set(text) {
    this.draft.type(text);
    this.#save();
  }

  #save() {
    const {draft, name} = this;
    const hasNews = draft.isDirty || draft.isSaving;
    if (hasNews && !draft.isConflicted) draft.save(texts => saveEdit({action: 'param', name, ...texts}));
  }

  #pressed(event) {
    const {text} = this.draft;
    const step = {ArrowUp: 1, ArrowDown: -1}[event.key];
    if (event.key === 'Enter' || isSaveKey(event)) {
      this.#save();
    } else if (event.key === 'Escape') {
      this.draft.discard();
    } else if (step && isNumber(text)) {
      const decimals = text.split('.')[1]?.length ?? 0;
      this.#set((Number(text) + step / 10 ** decimals).toFixed(decimals));
    } else {
      return;
    }
    event.preventDefault();
  }
}

let controls = [];

export const hasUnsavedParams = () => controls.some(control => control.draft.isDirty);

export function showParams(params, revision) {
  const shown = params.map(param => {
    const control = controls.find(({name}) => name === param.name) ?? new Control(param.name);
    control.show(param, revision);
    return control;
  });
  // What was typed for a param that has left the file stays in sight.
  for (const control of controls.filter(old => !shown.includes(old) && old.draft.isDirty)) {
    control.draft.follow(null, revision);
    shown.push(control);
  }
  controls = shown;
  setList($('#params > div'), controls.map(({name}) => name), (_, i) => controls[i].root);
  $('#params').hidden = controls.length === 0;
}
