package dev.canter.policy.pretrained;

import java.util.ArrayList;
import java.util.List;

/**
 * Rearranges the inputs of a layer, which are the second dimension of its weights, from the file's order to the
 * network's. The inputs form blocks, such as the channels of one camera or the features of one sensor.
 *
 * @param blocks in the network's order
 */
record ColumnMapping(List<Block> blocks) {
    /**
     * Adjacent inputs that move together.
     *
     * @param fileOrder sorting the blocks by this gives the file's order; it must differ between blocks
     * @param width the number of its inputs in the file
     * @param padding how many more inputs it has in the network, whose weights become 0
     * @param factor what the file's weights are multiplied by
     */
    record Block(int fileOrder, int width, int padding, double factor) {
        Block(int fileOrder, int width) {
            this(fileOrder, width, 0, 1);
        }
    }

    /** The shape that the file must have for a parameter of this shape. */
    List<Integer> fileShape(List<Integer> shape) {
        List<Integer> fileShape = new ArrayList<>(shape);
        fileShape.set(1, blocks.stream().mapToInt(Block::width).sum());
        return fileShape;
    }

    /** Rearranges a tensor from the file whose first dimension is {@code rows}. */
    double[] apply(double[] source, int rows) {
        int fileWidth = blocks.stream().mapToInt(Block::width).sum();
        int networkWidth = fileWidth + blocks.stream().mapToInt(Block::padding).sum();
        // The values for one input: the pixels of a convolution's kernel, or 1.
        int window = source.length / rows / fileWidth;
        double[] result = new double[rows * networkWidth * window];
        int column = 0;
        for (Block block : blocks) {
            int fileColumn = blocks.stream()
                    .filter(other -> other.fileOrder() < block.fileOrder())
                    .mapToInt(Block::width)
                    .sum();
            for (int row = 0; row < rows; row++) {
                int from = (row * fileWidth + fileColumn) * window;
                int to = (row * networkWidth + column) * window;
                for (int i = 0; i < block.width() * window; i++) result[to + i] = source[from + i] * block.factor();
            }
            column += block.width() + block.padding();
        }
        return result;
    }
}
