/** Replaces a code editor's text. `fill` selects behind the editor's back, and a redraw then drops the selection. */
export async function replaceCode(editor, text) {
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
}
