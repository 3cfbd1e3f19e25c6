export type Theme = "light" | "dark";

/** Runs before the first paint, so that a chosen theme does not flash. */
export const RESTORE_THEME = `try{var t=JSON.parse(localStorage.getItem("toolgate:theme"));if(t)document.documentElement.dataset.theme=t}catch{}`;
