package proc

import "context"

// Await receives a value that the reader of a child's output sends. If that reader has ended without it, the child has crashed.
func Await[T any](ctx context.Context, p *Process, ended <-chan struct{}, values <-chan T) (value T, err error) {
	select {
	case value = <-values:
	case <-ctx.Done():
		err = ctx.Err()
	case <-ended:
		select {
		case value = <-values:
		default:
			err = p.Crash()
		}
	}
	return value, err
}
