/** What an environment shows and accepts, and the flat arrays that hold a batch of each. */
package dev.canter.env.space;
