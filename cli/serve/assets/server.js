// The page's link to the server, which sends its state in named parts and takes edits.

// state is the latest of every part. live.Notebook.State says what they are.
export const state = {};

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error('the server does not answer');
  });
  if (response.ok) return response;
  throw new Error((await response.text()).trim());
}

export const address = (path, query) => `${path}?${new URLSearchParams(query)}`;
export const get = async (path, query) => (await request(address(path, query))).json();
export const post = (path, body) => request(path, {method: 'POST', body: JSON.stringify(body)});

// saveEdit sends a live.Edit, and resolves to a live.Saved.
export const saveEdit = async edit => (await post('edit', edit)).json();

const arrivals = new EventTarget();

// reach resolves once the page shows a revision, or a later one.
export async function reach(revision) {
  while (state.revision < revision) {
    await new Promise(resolve => arrivals.addEventListener('news', resolve, {once: true}));
  }
}

const RECONNECTING = 'The server is gone, so this page is not current. Trying to reconnect…';
const GONE =
  'This page’s server is gone. Copy any unsaved text, and open the address that reweave serve printed last.';

// listen calls onNews with the parts that have changed, and onTrouble with a message or, once it is over, with none.
export function listen(onNews, onTrouble) {
  let events;
  const connect = () => {
    events = new EventSource('events');
    events.onmessage = event => {
      const news = JSON.parse(event.data);
      Object.assign(state, news);
      onTrouble('');
      onNews(news);
      arrivals.dispatchEvent(new Event('news'));
    };
    events.onerror = () => onTrouble(events.readyState === EventSource.CLOSED ? GONE : RECONNECTING);
  };
  // A browser allows a server only six connections, so a hidden tab gives up its own.
  document.addEventListener('visibilitychange', () => {
    events.close();
    if (!document.hidden) connect();
  });
  connect();
}
