/** A policy as trainers and evaluators use it. These types do not depend on the CPU kernels or on a device. */
package dev.canter.policy;
