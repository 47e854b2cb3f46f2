package dev.canter.policy.checkpoint;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An immutable row-major array with a shape. */
public final class Tensor {
    /** The element types, named as in safetensors. */
    public enum Type {
        F32(4),
        F64(8),
        I64(8),
        U8(1);

        final int bytes;

        Type(int bytes) {
            this.bytes = bytes;
        }
    }

    private final Type type;
    private final List<Integer> shape;
    private final byte[] data;

    Tensor(Type type, List<Integer> shape, byte[] data) {
        this.type = type;
        this.shape = List.copyOf(shape);
        this.data = data;
        if (shape.stream().mapToDouble(size -> size).reduce(type.bytes, (a, b) -> a * b) != data.length) {
            throw new IllegalArgumentException(data.length + " bytes do not make a tensor of " + this);
        }
    }

    public static Tensor of(List<Integer> shape, float[] values) {
        Tensor tensor = zeros(Type.F32, shape, values.length);
        tensor.buffer().asFloatBuffer().put(values);
        return tensor;
    }

    public static Tensor of(double... values) {
        Tensor tensor = zeros(Type.F64, List.of(values.length), values.length);
        tensor.buffer().asDoubleBuffer().put(values);
        return tensor;
    }

    public static Tensor ofLongs(long... values) {
        Tensor tensor = zeros(Type.I64, List.of(values.length), values.length);
        tensor.buffer().asLongBuffer().put(values);
        return tensor;
    }

    public static Tensor ofBytes(byte[] values) {
        return ofBytes(Type.U8, List.of(values.length), values);
    }

    /** A tensor of any type, from a copy of its little-endian bytes. The inverse of {@link #bytes()}. */
    public static Tensor ofBytes(Type type, List<Integer> shape, byte[] bytes) {
        return new Tensor(type, shape, bytes.clone());
    }

    private static Tensor zeros(Type type, List<Integer> shape, int count) {
        return new Tensor(type, shape, new byte[Math.multiplyExact(count, type.bytes)]);
    }

    public Type type() {
        return type;
    }

    public List<Integer> shape() {
        return shape;
    }

    public float[] floats() {
        float[] values = new float[data.length / Float.BYTES];
        as(Type.F32).asFloatBuffer().get(values);
        return values;
    }

    public double[] doubles() {
        double[] values = new double[data.length / Double.BYTES];
        as(Type.F64).asDoubleBuffer().get(values);
        return values;
    }

    public long[] longs() {
        long[] values = new long[data.length / Long.BYTES];
        as(Type.I64).asLongBuffer().get(values);
        return values;
    }

    /** A copy of the values as little-endian bytes, whatever their type. */
    public byte[] bytes() {
        return data.clone();
    }

    ByteBuffer buffer() {
        return ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer as(Type wanted) {
        if (type != wanted) throw new IllegalStateException("a tensor of " + this + " does not hold " + wanted);
        return buffer();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tensor that
                && type == that.type
                && shape.equals(that.shape)
                && Arrays.equals(data, that.data);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, shape, Arrays.hashCode(data));
    }

    @Override
    public String toString() {
        return type.name() + shape;
    }
}
