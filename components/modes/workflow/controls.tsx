import type { ControlsProps } from "../modes.ts";

export default function Controls(_: ControlsProps) {
  return null;
}
