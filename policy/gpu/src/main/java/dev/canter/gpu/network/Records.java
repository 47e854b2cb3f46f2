package dev.canter.gpu.network;

import dev.canter.gpu.runtime.DeviceBuffer;
import java.util.List;

/**
 * Where the kernels find the records of a pass.
 *
 * @param pitch the words from one record to the next
 * @param offset the word at which the first record starts
 * @param table says which records form the batch
 */
public record Records(RecordLayout layout, DeviceBuffer buffer, int pitch, int offset, BatchTable table) {
    /** The parameters that the kernels call {@code RECORDS}. */
    public List<Object> arguments() {
        return List.of(buffer, pitch, offset, table.buffer());
    }
}
