// One gesture is one command. A command changes what is under the pointer, so a second press would hit something else.

/** The usual longest gap within a double click. */
const REST_MS = 500;

export function ignoreRepeatedPresses() {
  /** @param {Event} event */
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {Event} event */
  const control = ({ target }) => (target instanceof Element ? target.closest("button, a") : null);
  window.addEventListener(
    "click",
    (event) => {
      const pressed = control(event);
      if (pressed && (event.detail > 1 || pressed.ariaDisabled === "true")) {
        ignore(event);
      }
    },
    true,
  );
  window.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && event.repeat && !event.shiftKey && ignore(event),
    true,
  );
}

/**
 * For a button that stays where it is, and would do something new if it were pressed again: two taps or two keys do not
 * count as a double click.
 * @param {HTMLElement} button
 * @param {() => unknown} command
 */
export function pressOnce(button, command) {
  button.ariaDisabled = "true";
  window.setTimeout(() => (button.ariaDisabled = null), REST_MS);
  command();
}
