/** The quick, cheap line of each hosted provider, with or without OpenRouter's prefix. Each captures the version. */
const LINES = [
  /(?:^|\/)gpt-([\d.]+)-mini$/,
  /(?:^|\/)claude-haiku-(\d[\d.-]*)$/,
  /(?:^|\/)claude-sonnet-(\d[\d.-]*)$/,
  /(?:^|\/)gemini-([\d.]+)-flash$/,
];

const NOT_FOR_CHAT = /embed|rerank|moderation|whisper|tts|audio|realtime|image|dall-e|babbage|davinci/i;

/** The model to start with, among those that a server lists: the newest of a known line, or else the first for chat. */
export function suggestModel(models: readonly string[]): string | undefined {
  for (const line of LINES) {
    const versionOf = (id: string) => line.exec(id)?.[1]?.replace(/-\d{8}$/, "") ?? "";
    const newest = models
      .filter(versionOf)
      .sort((first, second) => versionOf(second).localeCompare(versionOf(first), "en", { numeric: true }))[0];
    if (newest) return newest;
  }
  return models.find((id) => !NOT_FOR_CHAT.test(id));
}
