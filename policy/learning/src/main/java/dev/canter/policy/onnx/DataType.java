package dev.canter.policy.onnx;

/** The element types of ONNX that policies use. */
enum DataType {
    FLOAT(1, Float.BYTES),
    UINT8(2, 1),
    INT64(7, Long.BYTES),
    BOOL(9, 1);

    /** Its value in {@code TensorProto.DataType}. */
    final int code;

    final int bytes;

    DataType(int code, int bytes) {
        this.code = code;
        this.bytes = bytes;
    }
}
