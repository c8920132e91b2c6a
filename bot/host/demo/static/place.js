// This tab's player and channel, kept for a reload. Another tab, or another demo, has its own.

const KEY = `place ${location.pathname}`;

export function keepPlace({ player, channel }) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ player, channel }));
  } catch {
    // The browser refuses storage, so a reload starts afresh.
  }
}

export function keptPlace() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    return {};
  }
}
