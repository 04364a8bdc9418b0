// The only script in the document itself. It loads the rest, or says that it cannot.
declare const FIRST_PART: string;

// A gateway serves the page at `/mines` as well as at `/mines/`, and relative addresses need the slash.
if (!location.pathname.endsWith("/")) {
  history.replaceState(null, "", `${location.pathname}/${location.search}${location.hash}`);
}

import(new URL(FIRST_PART, location.href).href).catch((error) => {
  const page = document.body.appendChild(document.createElement("main"));
  const sentence = page.appendChild(document.createElement("p"));
  sentence.textContent = "The game could not be loaded. Check the connection and try again.";
  const button = page.appendChild(document.createElement("button"));
  button.textContent = "Try again";
  button.onclick = () => location.reload();
  console.error(error);
});
