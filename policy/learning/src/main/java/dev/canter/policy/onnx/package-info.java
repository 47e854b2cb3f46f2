/** Writes policies as ONNX files, which takes protobuf-java, and runs them, which takes ONNX Runtime too. */
package dev.canter.policy.onnx;
