import type { Model } from "@/lib/events/model.ts";

export type Preset = { label: string; provider: Model["provider"]; baseUrl?: string };

const compatible = (label: string, baseUrl?: string): Preset => ({
  label,
  provider: "openai-compatible",
  baseUrl,
});

export const SIMULATED_PRESET: Preset = { label: "Simulated", provider: "simulated" };

export const LOCAL_PRESET: Preset = { label: "On this machine", provider: "local" };

export const PRESET_GROUPS: Record<string, Preset[]> = {
  "No set-up": [SIMULATED_PRESET, LOCAL_PRESET, { label: "By hand", provider: "manual" }],
  "OpenAI-compatible": [
    compatible("Ollama", "http://localhost:11434/v1"),
    compatible("LM Studio", "http://localhost:1234/v1"),
    compatible("llama.cpp", "http://localhost:8080/v1"),
    compatible("vLLM", "http://localhost:8000/v1"),
    compatible("OpenRouter", "https://openrouter.ai/api/v1"),
    compatible("Another server"),
  ],
  Hosted: [
    { label: "OpenAI", provider: "openai" },
    { label: "Anthropic", provider: "anthropic" },
    { label: "Google", provider: "google" },
  ],
};

export const PRESETS = Object.values(PRESET_GROUPS).flat();

/** The preset with this model's address, or else the general one for its provider. */
export function presetOf(model: Pick<Preset, "provider" | "baseUrl">): Preset {
  const ofProvider = PRESETS.filter(({ provider }) => provider === model.provider);
  return (
    ofProvider.find((preset) => preset.baseUrl === model.baseUrl) ?? ofProvider.at(-1) ?? SIMULATED_PRESET
  );
}
