// Says so when the table of screens is wider than the window. Many systems hide the scroll bar.
for (const scroller of document.querySelectorAll(".scroller")) {
  const observer = new ResizeObserver(() => {
    document.getElementById("sideways").hidden = scroller.scrollWidth <= scroller.clientWidth;
  });
  observer.observe(scroller);
  observer.observe(scroller.firstElementChild);
}

