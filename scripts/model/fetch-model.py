"""Usage: fetch-model.py REPOSITORY OUTPUT.gguf

Converts a SmolLM2 on Hugging Face to a 4-bit GGUF file, for a hub or mirror that serves only its safetensors.
llama.cpp's converter is in none of its packages and needs PyTorch.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download, model_info
from huggingface_hub.errors import HfHubHTTPError

SMOLLM_SPLITTERS = ["Digits", "ByteLevel"]


def add_shape(writer, config):
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def add_tokenizer(writer, tokenizer, folder):
    ids = tokenizer["model"]["vocab"]
    special = {token["id"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if ids[token] in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def add_weights(writer, config, path):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in sorted(safetensors.deserialize(path.read_bytes())):
        if tensor["dtype"] != "BF16":
            sys.exit(f"{name} is {tensor['dtype']}, and only BF16 can be converted here.")
        # NumPy has no bfloat16, which is the upper half of a float32.
        values = (np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16).view(np.float32)
        values = values.reshape(tensor["shape"])
        # Transformers rotates the two halves of a head against each other; llama.cpp rotates neighbours.
        if count := heads.get(name.split(".")[-2]):
            values = values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
        target = names.get_name(name, try_suffixes=[".weight"])
        if values.ndim == 1:
            writer.add_tensor(target, values)
        else:
            # The embeddings are the output layer too, which suffers most from rounding.
            kind = gguf.GGMLQuantizationType["Q8_0" if "embd" in target else "Q4_0"]
            writer.add_tensor(target, gguf.quantize(values, kind), raw_dtype=kind)


def convert(repository, download, output):
    config = json.loads(download("config.json").read_bytes())
    tokenizer = json.loads(download("tokenizer.json").read_bytes())
    splitters = [part["type"] for part in (tokenizer["pre_tokenizer"] or {}).get("pretokenizers", [])]
    if config["model_type"] != "llama" or splitters != SMOLLM_SPLITTERS:
        sys.exit(f"{repository} is not a SmolLM. Name a GGUF file instead.")
    writer = gguf.GGUFWriter(output, "llama")
    writer.add_name(repository)
    add_shape(writer, config)
    add_tokenizer(writer, tokenizer, download("tokenizer_config.json").parent)
    add_weights(writer, config, download("model.safetensors"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main(repository, output):
    info = model_info(repository)
    print(f"{repository} at revision {info.sha}")

    def download(name):
        return Path(hf_hub_download(repository, name))

    # An interrupted run must not leave a file that passes for the model.
    partial = output.with_suffix(".partial")
    convert(repository, download, partial)
    partial.replace(output)


if __name__ == "__main__":
    try:
        main(sys.argv[1], Path(sys.argv[2]))
    except HfHubHTTPError as error:
        sys.exit(f"Hugging Face answered {error.response.status_code} for {sys.argv[1]}.")
