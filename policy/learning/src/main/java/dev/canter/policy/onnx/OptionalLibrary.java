package dev.canter.policy.onnx;

import dev.canter.common.BadInputException;

/** The optional dependencies. Call {@link #require} before loading a class that refers to one, for a clear message. */
enum OptionalLibrary {
    PROTOBUF(
            "com.google.protobuf.CodedOutputStream", "com.google.protobuf:protobuf-java:4.36.2", "com.google.protobuf"),
    ONNX_RUNTIME(
            "ai.onnxruntime.OrtSession",
            "com.microsoft.onnxruntime:onnxruntime:" + OptionalLibrary.RUNTIME_VERSION,
            "com.microsoft.onnxruntime");

    static final String RUNTIME_VERSION = "1.29.0";

    private final String className;
    private final String coordinates;
    private final String module;

    OptionalLibrary(String className, String coordinates, String module) {
        this.className = className;
        this.coordinates = coordinates;
        this.module = module;
    }

    void require(String purpose) {
        try {
            Class.forName(className, false, OptionalLibrary.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new BadInputException(
                    purpose + " needs a library that is missing; add the dependency " + coordinates
                            + " (on the module path, also require " + module + ")",
                    e);
        }
    }
}
