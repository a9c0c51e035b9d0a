// names.js keeps the columns that name a table's rows in view, while the rest scrolls sideways.

const MOST_NAMING_COLUMNS = 3; // style.css has a rule for each

/** Fixes the first column, and those that follow it up to the first of numbers, as far as they leave half the room. */
function fixNames(scroll) {
  const headings = [...scroll.querySelector('thead').lastElementChild.cells].slice(0, MOST_NAMING_COLUMNS);
  let left = 0;
  let fixed = true;
  headings.forEach((heading, column) => {
    const width = heading.getBoundingClientRect().width;
    fixed &&= (column === 0 || !heading.matches('.number')) && left + width <= scroll.clientWidth / 2;
    scroll.style.setProperty(`--column-${column + 1}`, fixed ? `${left}px` : 'auto');
    left += width;
  });
}

// A scroll does not bubble, so it is caught on its way down. That finds tables that are added later too.
document.addEventListener('scroll', ({target}) => target.matches?.('.cell > .scroll') && fixNames(target), true);
