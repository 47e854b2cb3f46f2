package dev.canter.transport.ranks;

import dev.canter.transport.NativeLibrary;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.function.Function;

/**
 * The functions of Open MPI that ranks need, on {@code MPI_COMM_WORLD}. Calls are made by one thread at a time. Buffers
 * and requests are passed as native addresses. Only {@link #start} and {@link #stop} block: every other operation is
 * begun with a request, which the caller polls with {@link #isDone}.
 */
final class OpenMpi {
    static final int ANY_SOURCE = -1;

    private static final int THREAD_SERIALIZED = 2;
    private static final int MAX_ERROR_BYTES = 512;

    /** Without these, Open MPI and its network drivers catch signals that the JVM raises in its normal work. */
    private static final Map<String, String> NO_SIGNAL_HANDLERS = Map.of(
            "OMPI_MCA_opal_signal", "",
            "UCX_ERROR_SIGNALS", "",
            "UCX_DEBUG_SIGNO", "0",
            "IPATH_NO_BACKTRACE", "1",
            "HFI_NO_BACKTRACE", "1");

    private final NativeLibrary library;
    private final Function<String, RankFailure> onError;
    private final long world;

    /** Where functions store their {@code int} result. */
    private final MemorySegment result = Arena.global().allocate(ValueLayout.JAVA_INT);

    private OpenMpi(NativeLibrary library, Function<String, RankFailure> onError) {
        this.library = library;
        this.onError = onError;
        world = handle("ompi_mpi_comm_world");
    }

    /** When a function fails, {@code onError} turns MPI's error text into the exception to throw. */
    static OpenMpi load(String name, Function<String, RankFailure> onError) {
        String fix =
                " Install Open MPI 4.1 (Debian and Ubuntu: openmpi-bin; conda-forge: openmpi) or load your cluster's"
                        + " module for it, or set " + MpiRanks.LIBRARY_VARIABLE + " to the path of its libmpi.so.40."
                        + " On one machine, --ranks needs no MPI.";
        try {
            NO_SIGNAL_HANDLERS.forEach(NativeLibrary::setVariableIfAbsent);
            // MPI would load the OpenCL drivers to list their devices, and those may replace signal handlers too.
            NativeLibrary.setVariableIfAbsent("HWLOC_COMPONENTS", "-opencl");
            return new OpenMpi(NativeLibrary.openGlobally(name), onError);
        } catch (IOException e) {
            throw new LaunchException("The MPI library cannot be loaded (" + e.getMessage() + ")." + fix, e);
        } catch (NoSuchElementException e) {
            throw new LaunchException(name + " is not Open MPI: it lacks " + e.getMessage() + "." + fix, e);
        }
    }

    /** Initialises MPI, which waits for all ranks. */
    synchronized void start() {
        call("MPI_Init_thread", 0, 0, THREAD_SERIALIZED, result.address(), 0, 0, 0, 0);
        if (result() < THREAD_SERIALIZED) {
            throw new LaunchException("This Open MPI allows no threads: use another build.");
        }
        call("MPI_Comm_set_errhandler", world, handle("ompi_mpi_errors_return"), 0);
    }

    /** Finalises MPI, which waits for all ranks. It must be called by the thread that called {@link #start}. */
    synchronized void stop() {
        call("MPI_Finalize", 0, 0, 0);
    }

    synchronized int rank() {
        call("MPI_Comm_rank", world, result.address(), 0);
        return result();
    }

    synchronized int size() {
        call("MPI_Comm_size", world, result.address(), 0);
        return result();
    }

    /** Allocates a request, which serves one operation at a time. It counts as done until its first operation. */
    long newRequest() {
        return Arena.global()
                .allocateFrom(ValueLayout.JAVA_LONG, handle("ompi_request_null"))
                .address();
    }

    void sum(long from, long to, int count, ValueLayout type, long request) {
        long datatype = handle(type.carrier() == float.class ? "ompi_mpi_float" : "ompi_mpi_double");
        call("MPI_Iallreduce", from, to, count, datatype, handle("ompi_mpi_op_sum"), world, request, 0);
    }

    void maxOfLongs(long from, long to, int count, long request) {
        long datatype = handle("ompi_mpi_int64_t");
        call("MPI_Iallreduce", from, to, count, datatype, handle("ompi_mpi_op_max"), world, request, 0);
    }

    void allGatherLong(long from, long to, long request) {
        long datatype = handle("ompi_mpi_int64_t");
        call("MPI_Iallgather", from, 1, datatype, to, 1, datatype, world, request);
    }

    void broadcast(long buffer, int length, long request) {
        call("MPI_Ibcast", buffer, length, handle("ompi_mpi_byte"), 0, world, request, 0, 0);
    }

    void send(long buffer, int length, int to, int tag, long request) {
        call("MPI_Isend", buffer, length, handle("ompi_mpi_byte"), to, tag, world, request, 0);
    }

    void receive(long buffer, int length, int from, int tag, long request) {
        call("MPI_Irecv", buffer, length, handle("ompi_mpi_byte"), from, tag, world, request, 0);
    }

    /** Also lets all pending operations make progress, since Open MPI works only inside its calls. */
    synchronized boolean isDone(long request) {
        call("MPI_Test", request, result.address(), 0);
        return result() != 0;
    }

    void cancel(long request) {
        if (isDone(request)) return;
        call("MPI_Cancel", request, 0, 0);
        call("MPI_Request_free", request, 0, 0);
    }

    /** In Open MPI, a predefined communicator, datatype or operation is the address of a global variable. */
    private long handle(String variable) {
        return library.symbol(variable).address();
    }

    private int result() {
        return result.get(ValueLayout.JAVA_INT, 0);
    }

    private void call(String function, long a, long b, long c) {
        call(function, a, b, c, 0, 0, 0, 0, 0);
    }

    private synchronized void call(String function, long a, long b, long c, long d, long e, long f, long g, long h) {
        int error = (int) NativeLibrary.call(library.symbol(function), a, b, c, d, e, f, g, h);
        if (error == 0) return;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(MAX_ERROR_BYTES);
            NativeLibrary.call(library.symbol("MPI_Error_string"), error, text.address(), result.address());
            throw onError.apply(function + " failed with " + text.getString(0));
        }
    }
}
