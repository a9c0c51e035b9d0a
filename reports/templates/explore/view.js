// view.js draws a network on a canvas, and follows the reader's hand. A scene is diagram.Scene in Go.

const MOST_ZOOM = 200;
const MOST_LABELS = 60;
const REST_MS = 120; // how long the view must be still before a large network is drawn afresh
const QUICK_MARKS = 3000; // so many nodes and links can be drawn in every frame

/**
 * A View shows the point (x, y) of its scene at (camera.x + camera.scale · x, camera.y + camera.scale · y).
 * The whole network is drawn on a backdrop, which is only moved and scaled during a gesture. The node in
 * focus and its neighbours are drawn over that, so neither moving nor pointing costs more in a large network.
 */
class View {
  canvas = element('canvas', {tabIndex: 0, role: 'img', ariaLabel: 'The network. Arrow keys move it; + and − zoom.'});
  backdrop = element('canvas');
  focus = -1; // the node whose neighbours are shown

  constructor(scene) {
    this.scene = scene;
    this.linksOf = scene.names.map(() => []);
    scene.links.forEach(([from, to], link) => {
      this.linksOf[from].push(link);
      this.linksOf[to].push(link);
    });
    const degree = node => this.linksOf[node].length;
    const largerFirst = (a, b) => scene.radii[b] - scene.radii[a] || degree(b) - degree(a);
    this.largestFirst = [...scene.names.keys()].sort(largerFirst);
    this.canvas.style.aspectRatio = `${scene.width} / ${scene.height}`;
    new ResizeObserver(() => this.resize()).observe(this.canvas);
  }

  /** Keeps the middle of the view where it was. */
  resize() {
    const {clientWidth: width, clientHeight: height} = this.canvas;
    if (width === 0 || width === this.width && height === this.height) return;
    const middle = this.camera ? this.toScene(this.width / 2, this.height / 2) : [0, 0];
    const zoom = this.camera ? this.zoom : 1;
    Object.assign(this, {width, height, wholeScale: Math.min(width / this.scene.width, height / this.scene.height)});
    for (const canvas of [this.canvas, this.backdrop]) {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
    }
    this.drawnFrom = null;
    this.lookAt(...middle, zoom);
  }

  /** How much larger the scene is than when it all fits. */
  get zoom() { return this.camera.scale / this.wholeScale; }

  toScene(x, y) { return [(x - this.camera.x) / this.camera.scale, (y - this.camera.y) / this.camera.scale]; }
  x(node) { return this.camera.x + this.camera.scale * this.scene.x[node]; }
  y(node) { return this.camera.y + this.camera.scale * this.scene.y[node]; }

  /** Nodes grow more slowly than the distances between them, which opens up crowded places. */
  radius(node) { return Math.max(this.scene.radii[node] * this.wholeScale * Math.min(this.zoom ** 0.55, 7), 0.6); }

  otherEnd(link, node) {
    const [from, to] = this.scene.links[link];
    return from === node ? to : from;
  }

  /** The node under a point of the canvas, or else the nearest within reach, or −1. */
  nodeAt(x, y, reach) {
    let nearest = -1;
    for (const node of this.largestFirst) {
      const gap = Math.hypot(this.x(node) - x, this.y(node) - y) - this.radius(node);
      if (gap < reach) {
        nearest = node;
        reach = gap;
      }
    }
    return nearest;
  }

  /** Puts a point of the scene in the middle, as far as the scene's edges allow. */
  lookAt(x, y, zoom) {
    const scale = this.wholeScale * Math.min(Math.max(zoom, 1), MOST_ZOOM);
    const offset = (middle, extent, room) => {
      const slack = room / 2 * (1 - this.wholeScale / scale);
      if (extent * scale + 2 * slack <= room) return (room - extent * scale) / 2;
      return Math.min(Math.max(room / 2 - middle * scale, room - extent * scale - slack), slack);
    };
    this.camera = {scale, x: offset(x, this.scene.width, this.width), y: offset(y, this.scene.height, this.height)};
    this.canvas.classList.toggle('zoomed', this.zoom > 1.001);
    clearTimeout(this.rest);
    if (this.scene.links.length + this.scene.names.length <= QUICK_MARKS) this.drawnFrom = null;
    this.rest = setTimeout(() => {
      this.drawnFrom = null;
      this.requestFrame();
    }, REST_MS);
    this.requestFrame();
  }

  /** Zooms by a factor, and brings what was at one point of the canvas to another. */
  move(factor, from = [this.width / 2, this.height / 2], to = from) {
    const [x, y] = this.toScene(...from);
    const zoom = Math.min(Math.max(this.zoom * factor, 1), MOST_ZOOM);
    const scale = zoom * this.wholeScale;
    this.lookAt(x + (this.width / 2 - to[0]) / scale, y + (this.height / 2 - to[1]) / scale, zoom);
  }

  /** Zooms in on a node, until it and most of its neighbours fill the view. */
  visit(node) {
    const {x, y, width, height, names} = this.scene;
    const reaches = this.linksOf[node].map(link => this.otherEnd(link, node))
      .map(other => Math.max(Math.abs(x[other] - x[node]) / width, Math.abs(y[other] - y[node]) / height));
    const reach = reaches.sort((a, b) => a - b)[Math.floor(0.6 * reaches.length)] ?? 0;
    this.lookAt(x[node], y[node], Math.min(0.35 / reach, Math.sqrt(names.length / 40)));
  }

  requestFrame() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.camera) this.draw();
    });
  }

  draw() {
    if (!this.drawnFrom) this.drawBackdrop();
    const pen = this.begin(this.canvas);
    const grown = this.camera.scale / this.drawnFrom.scale;
    const [left, top] = ['x', 'y'].map(way => this.camera[way] - grown * this.drawnFrom[way]);
    pen.globalAlpha = this.focus < 0 ? 1 : 0.2;
    pen.drawImage(this.backdrop, left, top, grown * this.width, grown * this.height);
    pen.globalAlpha = 1;
    if (this.focus < 0) {
      const howMany = this.scene.names.length <= MOST_LABELS ? MOST_LABELS : this.width / 70 * this.zoom;
      if (this.scene.named) this.drawNames(pen, this.largestFirst, Math.min(howMany, MOST_LABELS));
      return;
    }
    const links = this.linksOf[this.focus];
    const nodes = [this.focus, ...links.map(link => this.otherEnd(link, this.focus))];
    this.drawLinks(pen, links, 0.9);
    this.drawNodes(pen, nodes);
    pen.lineWidth = 2;
    pen.strokeStyle = '#111';
    pen.beginPath();
    pen.arc(this.x(this.focus), this.y(this.focus), this.radius(this.focus) + 2, 0, 2 * Math.PI);
    pen.stroke();
    this.drawNames(pen, nodes, MOST_LABELS);
  }

  /** Clears a canvas, and gives a context that measures in CSS pixels. */
  begin(canvas) {
    const pen = canvas.getContext('2d');
    pen.setTransform(canvas.width / this.width, 0, 0, canvas.height / this.height, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    return pen;
  }

  isInView(node) {
    const margin = 20;
    const [x, y] = [this.x(node), this.y(node)];
    return -margin < x && x < this.width + margin && -margin < y && y < this.height + margin;
  }

  /** Draws the nodes in view and their links, which are fainter as they cover more of it. */
  drawBackdrop() {
    const pen = this.begin(this.backdrop);
    const inView = this.scene.names.map((_, node) => this.isInView(node));
    const links = [];
    let length = 0;
    this.scene.links.forEach(([from, to], link) => {
      if (inView[from] || inView[to]) {
        links.push(link);
        length += Math.min(Math.hypot(this.x(from) - this.x(to), this.y(from) - this.y(to)), this.width);
      }
    });
    this.drawLinks(pen, links, Math.max(0.7 / (1 + 6 * length / (this.width * this.height)), 0.012));
    this.drawNodes(pen, this.largestFirst.filter(node => inView[node]));
    this.drawnFrom = this.camera;
  }

  /** Each link is a stroke of its own, one pixel wide, which browsers draw far faster than one large path. */
  drawLinks(pen, links, opacity) {
    const hasArrows = this.scene.directed && links.length <= QUICK_MARKS;
    pen.strokeStyle = pen.fillStyle = `rgb(80 80 80 / ${opacity})`;
    pen.lineWidth = links.length <= QUICK_MARKS ? 1 : 1 / devicePixelRatio;
    for (const link of links) {
      const [from, to] = this.scene.links[link];
      const [x, y] = [this.x(to), this.y(to)];
      const radius = this.radius(to);
      pen.beginPath();
      pen.moveTo(this.x(from), this.y(from));
      pen.lineTo(x, y);
      pen.stroke();
      if (hasArrows) {
        const angle = Math.atan2(this.y(from) - y, this.x(from) - x);
        const [tipX, tipY] = [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
        pen.beginPath();
        pen.moveTo(tipX, tipY);
        pen.arc(tipX, tipY, Math.min(3 + radius, 9), angle - 0.35, angle + 0.35);
        pen.fill();
      }
    }
  }

  drawNodes(pen, nodes) {
    const {names, second, palette, colours} = this.scene;
    pen.strokeStyle = 'rgb(0 0 0 / 0.55)';
    for (const node of nodes) {
      const [x, y] = [this.x(node), this.y(node)];
      const radius = this.radius(node);
      const colour = palette[colours[node]];
      pen.beginPath();
      if (node < names.length - second) {
        pen.arc(x, y, radius, 0, 2 * Math.PI);
      } else {
        pen.rect(x - 0.88 * radius, y - 0.88 * radius, 1.76 * radius, 1.76 * radius);
      }
      pen.fillStyle = colour;
      pen.fill();
      pen.lineWidth = Math.min(radius / 4, 1);
      if (radius > 2 || colour === '#ffffff') pen.stroke();
    }
  }

  /** Names the first nodes in view, and passes over those whose names would cover another. */
  drawNames(pen, nodes, howMany) {
    const lineHeight = 14;
    Object.assign(pen, {font: '12px system-ui, sans-serif', textAlign: 'center', textBaseline: 'top'});
    Object.assign(pen, {lineWidth: 3, lineJoin: 'round', strokeStyle: 'rgb(255 255 255 / 0.9)', fillStyle: '#111'});
    const written = [];
    let tries = 2 * howMany;
    for (const node of nodes) {
      if (!this.isInView(node)) continue;
      if (written.length >= howMany || tries <= 0) return;
      tries--;
      const name = this.scene.names[node].replace(/^(.{28}).{2,}/su, '$1…');
      const half = pen.measureText(name).width / 2 + 2;
      const x = Math.min(Math.max(this.x(node), half), this.width - half);
      const y = Math.min(this.y(node) + this.radius(node) + 3, this.height - lineHeight);
      if (written.every(other => Math.abs(other.x - x) > other.half + half || Math.abs(other.y - y) > lineHeight)) {
        written.push({x, y, half});
        pen.strokeText(name, x, y);
        pen.fillText(name, x, y);
      }
    }
  }
}

/** Lets the mouse, fingers and keys move a view. It calls point(node) and pick(node), with −1 for none. */
function steer(view, point, pick) {
  const canvas = view.canvas;
  const pointers = new Map(); // where each finger or button that is down was last
  const placeOf = event => [event.offsetX, event.offsetY];
  let travelled = 0;

  /** The middle of the pointers, and how far apart they are. */
  function grip() {
    const [a, b = a] = pointers.values();
    return {middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1};
  }

  canvas.onpointerdown = event => {
    canvas.setPointerCapture(event.pointerId);
    travelled = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, placeOf(event));
  };
  canvas.onpointermove = event => {
    if (!pointers.has(event.pointerId)) {
      point(view.nodeAt(...placeOf(event), 4));
      return;
    }
    const before = grip();
    pointers.set(event.pointerId, placeOf(event));
    const after = grip();
    travelled += Math.hypot(after.middle[0] - before.middle[0], after.middle[1] - before.middle[1]);
    view.move(after.spread / before.spread, before.middle, after.middle);
  };
  canvas.onpointerup = event => {
    pointers.delete(event.pointerId);
    if (travelled < 6) pick(view.nodeAt(...placeOf(event), event.pointerType === 'touch' ? 16 : 4));
  };
  canvas.onpointercancel = event => pointers.delete(event.pointerId);
  canvas.onpointerleave = () => point(-1);
  canvas.ondblclick = event => view.move(2, placeOf(event));
  // The wheel scrolls the page until the reader has clicked in the view. A pinch on a touchpad comes with ctrlKey.
  canvas.addEventListener('wheel', event => {
    if (event.ctrlKey || document.activeElement === canvas) {
      event.preventDefault();
      view.move(Math.exp(Math.min(Math.max(-event.deltaY / 100, -0.3), 0.3)), placeOf(event));
    }
  }, {passive: false});
  canvas.onkeydown = event => {
    const shift = (x, y) => () => view.move(1, [0, 0], [x, y]);
    const zoom = factor => () => view.move(factor);
    const action = {
      'ArrowLeft': shift(60, 0), 'ArrowRight': shift(-60, 0), 'ArrowUp': shift(0, 60), 'ArrowDown': shift(0, -60),
      '+': zoom(1.5), '=': zoom(1.5), '-': zoom(1 / 1.5), 'Escape': () => pick(-1),
    }[event.key];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  };
}
