// One value that outlasts the page, in the storage of the site that shows the chat.

const SERVICE = new URL("..", import.meta.url).href;

/** Where the browser forbids storage, the value lasts as long as the page. */
export function memory(area, name) {
  const key = `shopping-copilot ${SERVICE} ${name}`;
  let latest = null;
  return {
    get() {
      try {
        return window[area].getItem(key) ?? latest;
      } catch {
        return latest;
      }
    },
    set(value) {
      latest = value;
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, value);
      } catch {
        // `latest` holds it.
      }
    },
  };
}
