// Not every browser opens the folds around a link's target by itself.
function reveal(address) {
  const target = document.getElementById(address.slice(1));
  for (let fold = target?.closest('details'); fold; fold = fold.parentElement.closest('details')) {
    fold.open = true;
  }
  return target;
}

document.addEventListener('click', (event) => reveal(event.target.closest('a[href^="#"]')?.hash ?? ''));
reveal(location.hash)?.scrollIntoView();
