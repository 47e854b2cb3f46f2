package dev.canter.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.canter.gpu.runtime.NativeFunction;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Has a C++ compiler compare each function and constant that Canter declares with the vendor's header. */
@Tag("slow")
class NativeDeclarationsTest {
    /** A float, or a struct by value, has no kind, since it would travel in other registers. */
    private static final String KINDS = """
            #include <type_traits>
            enum Kind { INT, LONG, POINTER, NONE };
            template <Kind...> struct Kinds;
            template <class T> constexpr Kind kind = std::is_pointer_v<T> ? POINTER
                : !std::is_integral_v<T> && !std::is_enum_v<T> ? NONE
                : sizeof(T) == 4 ? INT : sizeof(T) == 8 ? LONG : NONE;
            template <class R, class... P> Kinds<kind<R>, kind<P>...>* kinds_of(R (*)(P...));
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "cuda.CudaApi, cuda.h",
        "cuda.NvrtcApi, nvrtc.h",
        "cuda.CublasApi, cublas_v2.h",
        "cuda.CudnnApi, cudnn.h",
        "opencl.OpenClApi, CL/opencl.h"
    })
    void theDeclarationsAreThoseOfTheHeader(String api, String header) throws Exception {
        assumeTrue(
                !header.startsWith("CL/") || Files.exists(Path.of("/usr/include", header)),
                "OpenCL's headers are not installed");
        List<String> assertions = new ArrayList<>();
        for (Field field : Class.forName("dev.canter.gpu." + api).getDeclaredFields()) {
            field.setAccessible(true);
            assertions.add(assertion(field.getName(), field.get(null)));
        }

        assertThat(assertions).isNotEmpty();
        assertThat(errors(header, assertions)).isEmpty();
    }

    @Test
    void anOldNameAndAWrongSizeOrValueAreNoticed() throws IOException {
        var type = NativeFunction.Type.INT;
        List<String> wrong = List.of(
                assertion("", new NativeFunction("cuMemFree", type, NativeFunction.Type.LONG)),
                assertion("", new NativeFunction("cuMemAlloc_v2", type, NativeFunction.Type.POINTER, type)),
                assertion("CU_STREAM_NON_BLOCKING", 0));

        assertThat(errors("cuda.h", wrong))
                .contains("cuMemFree is exported under another name")
                .contains("failed: cuMemAlloc_v2", "failed: CU_STREAM_NON_BLOCKING");
    }

    private static String assertion(String name, Object declaration) {
        if (!(declaration instanceof NativeFunction function)) {
            return "static_assert(%s == %s, \"%1$s\");".formatted(name, declaration);
        }
        String kinds = Stream.concat(Stream.of(function.result()), function.parameters().stream())
                .map(Enum::name)
                .collect(Collectors.joining(", "));
        return """
                #ifdef %1$s
                #error %1$s is exported under another name
                #endif
                static_assert(std::is_same_v<decltype(kinds_of(%1$s)), Kinds<%2$s>*>, "%1$s");
                """.formatted(function.name(), kinds);
    }

    private String errors(String header, List<String> assertions) throws IOException {
        Files.writeString(
                folder.resolve("check.cpp"), "#include <" + header + ">\n" + KINDS + String.join("\n", assertions));
        return CudaTestTools.compile(folder, "-fsyntax-only", "-DCL_TARGET_OPENCL_VERSION=120", "check.cpp");
    }
}
