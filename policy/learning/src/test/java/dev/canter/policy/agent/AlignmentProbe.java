package dev.canter.policy.agent;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.canter.policy.kernel.Matrix;
import dev.canter.policy.layer.Gradients;
import dev.canter.policy.layer.Parameter;
import dev.canter.policy.layer.ParameterSpec;
import dev.canter.policy.layer.Parameters;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Prints how many bytes into a cache line each kind of matrix starts. */
final class AlignmentProbe {
    private AlignmentProbe() {}

    public static void main(String[] arguments) throws Throwable {
        var parameters = new Parameters(List.of(ParameterSpec.vector("a", 3, 0), ParameterSpec.vector("b", 20, 0)));
        Parameter second = parameters.get("b");
        print("row", Matrix.allocate(3, 20).select(1, 2));
        print("packed", Matrix.allocatePacked(5, 3));
        print("weights", second.values());
        print("transposed", second.transposed());
        print("gradient", new Gradients(parameters).of(second));
    }

    /** C's {@code memset} of no bytes returns the address that it was given. */
    @SuppressWarnings("restricted")
    private static void print(String name, Matrix matrix) throws Throwable {
        Linker linker = Linker.nativeLinker();
        var memset = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("memset"),
                FunctionDescriptor.of(JAVA_LONG, ADDRESS, JAVA_INT, JAVA_LONG),
                Linker.Option.critical(true));
        MemorySegment start = MemorySegment.ofArray(matrix.data()).asSlice((long) Float.BYTES * matrix.start());
        System.out.println(name + "=" + (long) memset.invokeExact(start, 0, 0L) % 64);
    }
}
