package dev.canter.transport;

import java.util.Optional;
import org.agrona.DirectBuffer;

/**
 * Checks whether this JVM exports the JDK package that Agrona needs. Callers check before they create a {@link Ring},
 * which would otherwise fail with an obscure error while a class is loaded.
 */
public final class AgronaAccess {
    private static final String INTERNALS = "jdk.internal.misc";

    private AgronaAccess() {}

    /** The option to add to the {@code java} command, or empty if rings can be used. */
    public static Optional<String> missingOption() {
        Module agrona = DirectBuffer.class.getModule(); // a class literal does not initialise the class
        if (Object.class.getModule().isExported(INTERNALS, agrona)) return Optional.empty();
        String target = agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED";
        return Optional.of("--add-exports java.base/" + INTERNALS + "=" + target);
    }
}
