package dev.canter.apps;

import dev.canter.env.secrets.SecretFilter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;

/**
 * Removes secrets from what is printed on standard error. It needs no buffer, because a {@link PrintStream} passes on
 * each text of up to 8 kB in one call.
 */
final class RedactingStream extends FilterOutputStream {
    private RedactingStream(PrintStream target) {
        super(target);
    }

    static PrintStream around(PrintStream target) {
        return new PrintStream(new RedactingStream(target), true, target.charset());
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(SecretFilter.redactOutput(Arrays.copyOfRange(bytes, offset, offset + length)));
    }
}
