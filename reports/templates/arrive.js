// arrive.js takes a reader who follows a link to a claim to its evidence: the figure or table that shows it, or
// the entries of a published value.

let leave = () => {};

/** Lists the elements that show a claim, if any do. */
function evidenceOf(claim) {
  if (claim.matches('li')) {
    const entries = claim.closest('.cell').querySelectorAll('.scroll td[data-claim]');
    return [...entries].filter(entry => entry.dataset.claim === claim.dataset.claim);
  }
  const shown = claim.querySelector('a.evidence');
  return shown ? [document.getElementById(shown.getAttribute('href').slice(1))].filter(Boolean) : [];
}

/** Unfolds the claim that the address names, and marks its evidence and scrolls to it. */
function arrive() {
  leave();
  const claim = document.querySelector('.claim:target, .verdicts li:target');
  if (!claim) return;
  (claim.closest('details') ?? claim.querySelector('details')).open = true;
  const evidence = evidenceOf(claim);
  const first = evidence[0] ?? claim;
  for (const shown of evidence) shown.classList.add('marked');
  first.scrollIntoView({block: first.matches('figure') ? 'start' : 'center', inline: 'center'});

  // A claim that is now out of sight stays at the foot of the window, for as long as its evidence is in sight.
  const {top, bottom} = claim.getBoundingClientRect();
  claim.classList.toggle('pinned', top < 0 || bottom > innerHeight);
  const watcher = new IntersectionObserver(changes => {
    if (!changes.at(-1).isIntersecting) claim.classList.remove('pinned');
  });
  watcher.observe(first);
  leave = () => {
    watcher.disconnect();
    claim.classList.remove('pinned');
    for (const shown of evidence) shown.classList.remove('marked');
  };
}

// Pictures have their heights only once the page has loaded.
addEventListener('load', () => requestAnimationFrame(arrive));
addEventListener('hashchange', arrive);
