package dev.canter.env;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** An {@link Env} that can be saved and resumed exactly. Canter saves its random stream and step counts for it. */
public interface Saveable {
    /** Writes everything that later steps depend on. */
    void save(DataOutput out) throws IOException;

    /** Reads all that {@link #save} wrote. The environment has been reset at least once. */
    void load(DataInput in) throws IOException;
}
