// Package tracing tests the OpenTelemetry traces of the real binary, against a collector on loopback.
package tracing
