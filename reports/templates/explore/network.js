// network.js puts a view of a network in place of its picture, with a search and a card about one node.

const MOST_MATCHES = 8;
const MOST_NEIGHBOURS = 200; // that a card lists in one direction

/** Lets the reader choose between a figure's picture and each of its networks. */
function exploreNetworks(cell, scenes) {
  const picture = cell.querySelector('.picture');
  const explorers = []; // each is made when it is first chosen
  const holder = element('div', {className: 'explorer'});
  const nameOf = (scene, i) => scenes.length === 1 ? 'Explore' : `Explore ${scene.title || `network ${i + 1}`}`;
  const tabs = ['Picture', ...scenes.map(nameOf)].map((name, i) => button(name, () => choose(i - 1)));
  picture.before(element('div', {className: 'controls tabs'}, ...tabs), holder);

  function choose(chosen) {
    tabs.forEach((tab, i) => { tab.ariaPressed = i === chosen + 1; });
    picture.classList.toggle('replaced', chosen >= 0);
    if (chosen >= 0) explorers[chosen] ??= explorer(scenes[chosen]);
    holder.replaceChildren(...explorers[chosen] ?? []);
  }

  choose(scenes[0].pictureFirst ? -1 : 0);
}

/** Makes the elements that explore one network. */
function explorer(scene) {
  scene.links ??= [];
  const view = new View(scene);
  const card = element('div', {className: 'card', hidden: true, ariaLive: 'polite'});
  let picked = -1; // the node that stays in focus when the reader points at none

  function show(node) {
    if (node === view.focus) return;
    view.focus = node;
    view.requestFrame();
    card.hidden = node < 0;
    if (node < 0) return;
    card.replaceChildren(...describe(view, node, visit));
    card.classList.toggle('left', view.x(node) > 0.6 * view.width);
  }

  function pick(node) {
    picked = node;
    card.classList.toggle('picked', node >= 0);
    show(node);
  }

  function visit(node) {
    view.visit(node);
    pick(node);
  }

  function showAll() {
    view.move(0);
    pick(-1);
  }

  steer(view, node => show(node < 0 ? picked : node), pick);
  const tools = element('div', {className: 'controls'}, search(view, visit),
    button('+', () => view.move(1.8), 'Zoom in'),
    button('−', () => view.move(1 / 1.8), 'Zoom out'),
    button('All', showAll));
  const size = `${count(scene.names.length, 'node')} and ${count(scene.links.length, 'link')}.`;
  const help = 'Point at a node or tap it. To zoom, pinch, or click and then scroll.';
  return [
    tools,
    element('div', {className: 'view'}, view.canvas, card),
    legend(scene),
    element('p', {className: 'note'}, `${size} ${scene.note} ${help}`),
  ];
}

/** Finds nodes by a part of their name or id: whole matches first, and then the largest nodes. */
function search(view, visit) {
  const {names, headings, details} = view.scene;
  const id = headings?.indexOf('id') ?? -1;
  const list = element('div', {className: 'matches'});
  const input = element('input', {type: 'search', placeholder: 'Find a node', ariaLabel: 'Find a node'});
  let keys = null; // the folded name and id of each node

  input.oninput = () => {
    keys ??= names.map((name, node) => [name, details[node]?.[id] ?? name].map(fold));
    const wanted = fold(input.value.trim());
    const found = wanted ? view.largestFirst.filter(node => keys[node].some(key => key.includes(wanted))) : [];
    found.sort((a, b) => keys[b].includes(wanted) - keys[a].includes(wanted));
    list.replaceChildren(...found.slice(0, MOST_MATCHES).map(node => button(names[node], () => {
      close();
      visit(node);
    })));
    if (found.length > MOST_MATCHES) list.append(element('span', {}, `and ${found.length - MOST_MATCHES} more`));
    if (wanted && found.length === 0) list.append(element('span', {}, 'No node in this figure has that name.'));
  };

  // The arrow keys move the focus round the input and the matches.
  function onkeydown(event) {
    const stops = [input, ...list.querySelectorAll('button')];
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    if (step) {
      event.preventDefault();
      stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    } else if (event.key === 'Enter' && event.target === input) {
      stops[1]?.click();
    } else if (event.key === 'Escape') {
      close();
    } else if (event.key === 'Backspace' || /^\S$/u.test(event.key)) {
      input.focus(); // typing goes on there
    }
  }

  function close() {
    if (list.querySelector(':focus-visible')) input.focus(); // but not after a tap, which would open a keyboard
    list.replaceChildren();
  }

  return element('div', {className: 'search', onkeydown}, input, list);
}

/** Makes a node's card: its name, its attributes, and its neighbours with the heaviest links first. */
function describe(view, node, visit) {
  const {names, headings, details, links, weights, directed, degrees} = view.scene;
  const facts = (headings ?? []).flatMap((heading, i) =>
    details[node][i] === '' ? [] : [element('dt', {}, heading), element('dd', {}, details[node][i])]);

  /** Lists some of the node's links. The whole network may have more of them than the figure. */
  function neighbours(title, some, inNetwork) {
    if (weights) some.sort((a, b) => numberIn(weights[b]) - numberIn(weights[a]));
    const items = some.slice(0, MOST_NEIGHBOURS).map(link => {
      const other = view.otherEnd(link, node);
      return element('li', {}, button(names[other], () => visit(other)), element('span', {}, weights?.[link] ?? ''));
    });
    const all = Math.max(inNetwork, some.length);
    const listed = items.length < all ? `; ${items.length.toLocaleString('en')} listed here` : '';
    return [element('p', {}, `${title} ${count(all, 'node')}${listed}`), element('ul', {}, ...items)];
  }

  const own = view.linksOf[node];
  const endingAt = end => own.filter(link => links[link][end] === node);
  const [out, into] = degrees?.[node] ?? [0, 0]; // a section that was kept from an earlier release has none
  const lists = directed
    ? [...neighbours('Links to', endingAt(0), out), ...neighbours('Links from', endingAt(1), into)]
    : neighbours('Linked with', [...own], out + into);
  return [element('b', {}, names[node]), element('dl', {}, ...facts), ...lists];
}

function legend(scene) {
  const entries = (scene.legend ?? []).map(([name, colour]) => {
    const swatch = element('i');
    swatch.style.background = colour;
    return element('span', {}, swatch, name);
  });
  return element('p', {className: 'legend'}, element('b', {}, entries.length > 0 ? scene.colourBy : ''), ...entries);
}
