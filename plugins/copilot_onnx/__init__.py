"""The onnx stage: an int8 cross-encoder over the leading candidates."""
