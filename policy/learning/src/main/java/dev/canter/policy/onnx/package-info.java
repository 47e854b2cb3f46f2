/** Exports policies as ONNX files, which needs protobuf-java, and runs them, which also needs ONNX Runtime. */
package dev.canter.policy.onnx;
