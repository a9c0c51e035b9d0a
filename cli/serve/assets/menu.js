// Add cell: the menu of starters.

import {$, $$, button, element} from './dom.js';
import {starters} from './schema.js';

// offerStarters opens the menu at an element of the class adder, and calls choose with a starter's name.
export function offerStarters(adder, choose) {
  const entry = ({name, doc}) => button(name, {name, title: doc, onclick: () => choose(name)});
  const group = (title, className, members) =>
    element('div', {className}, element('span', {}, title), ...members.map(entry));
  const menu = element('div', {className: 'menu', role: 'group', ariaLabel: 'The kind of cell to add'},
    group('Compute', 'stages', starters.filter(starter => starter.isStage)),
    group('Show', 'views', starters.filter(starter => !starter.isStage)));
  const entries = $$('button', menu);

  menu.onmousedown = event => event.preventDefault(); // Safari would move the focus out, and not to the button
  menu.addEventListener('focusout', event => {
    if (!menu.contains(event.relatedTarget)) setTimeout(() => menu.remove());
  });
  menu.onkeydown = ({key, target}) => {
    const step = {ArrowRight: 1, ArrowLeft: -1}[key];
    if (step) entries.at((entries.indexOf(target) + step) % entries.length).focus();
    // A letter means that the user is typing, and so it closes the menu as well.
    const frame = adder.closest('.live');
    if (key === 'Escape' || /^\S$/u.test(key)) (frame ?? $('.add', adder)).focus();
    if (key === 'Escape') frame?.cell.select();
  };
  adder.append(menu);
  entries[0].focus();
}
