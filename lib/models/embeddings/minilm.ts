import type { HubFile, NpmPackage } from "../downloads/sources.ts";

export const MINILM = "Xenova/all-MiniLM-L6-v2";

export const WEIGHTS: HubFile = {
  repository: MINILM,
  path: "onnx/model_quantized.onnx",
  bytes: 22_972_370,
  sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};

export const VOCABULARY: HubFile = {
  repository: MINILM,
  path: "tokenizer.json",
  bytes: 711_661,
  sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

export const RUNTIME_MODULE = "dist/ort.wasm.bundle.min.mjs";
export const RUNTIME_BINARY = "dist/ort-wasm-simd-threaded.wasm";

/** WebAssembly, so one build serves every platform. The bundle needs none of the package's dependencies. */
export const RUNTIME: NpmPackage = {
  name: "onnxruntime-web",
  version: "1.31.1",
  bytes: 34_586_352,
  sha256: "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c",
  files: {
    [RUNTIME_MODULE]: "51bd7168175767324ab0acfcfc4ca94a096a3826e3ebac9ccc4f195eb865f8dd",
    [RUNTIME_BINARY]: "4b884c203b0fa48d057be3332c65513ff85aa3c5bddd6946acc0fab7ecda001d",
  },
};

export const TOKENIZER_MODULE = "dist/tokenizers.min.mjs";

export const TOKENIZER: NpmPackage = {
  name: "@huggingface/tokenizers",
  version: "0.2.0",
  bytes: 87_011,
  sha256: "2800014c83b8186b2e4210c20672f1fb65a12cef85d7e95e0f2003e022611b4a",
  files: { [TOKENIZER_MODULE]: "258e46332101335ce8d95aed7745b19ac3b46d37f3e159a89cf894c2ea9b1d3a" },
};
