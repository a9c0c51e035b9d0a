// The bar at the top: the state of the run, Stop, Run again and the theme.

import {$, reveal, setText, showProgress} from './dom.js';
import {post, state} from './server.js';
import {complain} from './toast.js';

// showRun takes a live.summary.
export function showRun(run) {
  setText($('#file'), run.file);
  $('#run-state').dataset.state = run.state;
  setText($('#run-state .state'), run.state === 'done' ? 'up to date' : run.state);
  setText($('#run-state .detail'), run.detail);
  showProgress($('#toolbar progress'), run);
  $('#stop').hidden = !run.canStop;
  $('#run').hidden = run.canStop || run.state === 'done';
}

// showTrouble says that the server is out of reach or, with no message, that it is back.
export function showTrouble(message) {
  setText($('#gone'), message);
  $('#gone').hidden = !message;
  document.body.classList.toggle('gone', Boolean(message));
}

$('#stop').onclick = () => post('stop').catch(complain);
$('#run').onclick = () => post('run').catch(complain);
$('#run-state').onclick = () => {
  reveal(state.mistakes ? $('#top') : ($('.live[data-state=failed]') ?? $('.live[data-state=running]')));
};

// The report's style sheet chooses its colours by a media query, so the switch rewrites that.
const darkRules = [...document.styleSheets]
  .flatMap(sheet => [...sheet.cssRules])
  .filter(rule => rule.media?.mediaText.includes('prefers-color-scheme'));

function setTheme(theme) {
  localStorage.theme = theme;
  document.documentElement.style.colorScheme = theme;
  for (const rule of darkRules) rule.media.mediaText = theme === 'dark' ? 'screen' : 'not all';
}

if (localStorage.theme) setTheme(localStorage.theme);
$('#theme').onclick = () => setTheme(matchMedia(darkRules[0].media.mediaText).matches ? 'light' : 'dark');
