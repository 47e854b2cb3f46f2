/** Using a trained policy from Java. It needs no JVM option and no native code. */
package dev.canter.policy.deploy;
