package dev.canter.policy.onnx;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.providers.OrtCUDAProviderOptions;
import dev.canter.common.BadInputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** One model loaded into ONNX Runtime. Thread-safe. Each call frees the native tensors that it creates. */
final class RuntimeSession {
    private final OrtEnvironment environment = NativeRuntime.start();
    private final OrtSession session;

    /** Runs hold the read lock and closing takes the write lock: freeing a running model would crash the JVM. */
    private final ReadWriteLock lifetime = new ReentrantReadWriteLock();

    private boolean closed;

    RuntimeSession(byte[] model, Device device) {
        try (var options = new OrtSession.SessionOptions()) {
            // The callers' threads do the work. By default the runtime would start one more for each core.
            options.setIntraOpNumThreads(1);
            options.setInterOpNumThreads(1);
            if (device == Device.CUDA) addCuda(options);
            session = environment.createSession(model, options);
        } catch (OrtException e) {
            throw new BadInputException("ONNX Runtime cannot load the exported policy: " + e.getMessage(), e);
        }
    }

    private static void addCuda(OrtSession.SessionOptions options) {
        if (!OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA)) {
            throw new BadInputException(
                    "CUDA needs the GPU build of ONNX Runtime, but this is the CPU build; give the jar"
                            + " of com.microsoft.onnxruntime:onnxruntime_gpu:" + OptionalLibrary.RUNTIME_VERSION
                            + " to canter with --classpath, or depend on it in place of onnxruntime");
        }
        try (var cuda = new OrtCUDAProviderOptions()) {
            // TF32 keeps only ten bits of each factor, so the results would differ from those of the trained policy.
            cuda.add("use_tf32", "0");
            options.addCUDA(cuda);
        } catch (OrtException e) {
            throw new BadInputException(
                    "ONNX Runtime cannot use CUDA: "
                            + String.valueOf(e.getMessage()).strip()
                            + "; install an NVIDIA driver, CUDA and cuDNN, or set eval.device=cpu",
                    e);
        }
    }

    /** Runs the model on the first {@code rows} rows of direct buffers. It ignores the buffers' positions. */
    void run(int rows, Map<TensorPort, ByteBuffer> inputs, Map<TensorPort, ByteBuffer> outputs) {
        Map<String, OnnxTensor> read = new HashMap<>();
        Map<String, OnnxTensor> written = new HashMap<>();
        lifetime.readLock().lock();
        try {
            if (closed) throw new IllegalStateException("the exported policy is closed");
            wrap(rows, inputs, read);
            wrap(rows, outputs, written);
            session.run(read, written).close();
        } catch (OrtException e) {
            throw new IllegalStateException("ONNX Runtime failed to run the policy: " + e.getMessage(), e);
        } finally {
            read.values().forEach(OnnxTensor::close);
            written.values().forEach(OnnxTensor::close);
            lifetime.readLock().unlock();
        }
    }

    private void wrap(int rows, Map<TensorPort, ByteBuffer> buffers, Map<String, OnnxTensor> tensors)
            throws OrtException {
        for (var entry : buffers.entrySet()) {
            TensorPort port = entry.getKey();
            long[] shape = new long[port.shape().size() + 1];
            Arrays.setAll(shape, i -> i == 0 ? rows : port.shape().get(i - 1));
            ByteBuffer data = entry.getValue()
                    .slice(0, rows * port.width() * port.type().bytes)
                    .order(ByteOrder.nativeOrder());
            tensors.put(
                    port.name(),
                    OnnxTensor.createTensor(
                            environment,
                            data,
                            shape,
                            OnnxJavaType.valueOf(port.type().name())));
        }
    }

    void close() {
        lifetime.writeLock().lock();
        try {
            if (closed) return;
            closed = true;
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException("ONNX Runtime failed to free the policy: " + e.getMessage(), e);
        } finally {
            lifetime.writeLock().unlock();
        }
    }
}
