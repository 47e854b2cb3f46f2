package dev.canter.policy.kernel.internal;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Decides once whether this JVM gets the vector kernels. Where the JIT compiler cannot turn Vector API calls into SIMD
 * instructions, they are hundreds of times slower than plain loops.
 */
public final class KernelChoice {
    /** Why the scalar kernels must be used; empty if the vector kernels can be. */
    public static final Optional<String> REASON_FOR_SCALAR = findReasonForScalar();

    /** The Vector API is still incubating, and the kernels' speed and bits are tested only from this release on. */
    private static final int FIRST_VECTOR_RELEASE = 25;

    private KernelChoice() {}

    private static Optional<String> findReasonForScalar() {
        if ("scalar".equals(System.getProperty("canter.kernels"))) return Optional.of("-Dcanter.kernels=scalar is set");
        if (Runtime.version().feature() < FIRST_VECTOR_RELEASE) {
            return Optional.of("the vector kernels need Java " + FIRST_VECTOR_RELEASE + " or later");
        }
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return Optional.of("the Vector API is off; start Java with --add-modules jdk.incubator.vector");
        }
        try {
            var flags = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            Function<String, String> flag = name -> flags.getVMOption(name).getValue();
            boolean optimises = flag.apply("UseCompiler").equals("true")
                    && (flag.apply("TieredStopAtLevel").equals("4")
                            || flag.apply("TieredCompilation").equals("false"))
                    && !flag.apply("NeverActAsServerClassMachine").equals("true")
                    && !flag.apply("CompilationMode").equals("quick-only");
            if (!optimises) return Optional.of("the optimising compiler is off");
            if (!flag.apply("UseFMA").equals("true")) return Optional.of("fused multiply-add is not available");
            if (Integer.parseInt(flag.apply("MaxVectorSize")) < 16) return Optional.of("SIMD is not available");
            if (isX86() && Integer.parseInt(flag.apply("UseAVX")) < 2) return Optional.of("AVX2 is not available");
            return Optional.empty();
        } catch (IllegalArgumentException notHotSpot) {
            return Optional.of("this JVM does not say whether it compiles vector code");
        }
    }

    public static boolean isX86() {
        return Set.of("amd64", "x86_64").contains(System.getProperty("os.arch"));
    }
}
