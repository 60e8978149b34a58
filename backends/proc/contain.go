package proc

import "reins/thread"

// Contain does work on what the child has said. A panic ends only the child, and Crash then tells of it.
func (p *Process) Contain(work func()) {
	if err := thread.Safely(func() error { work(); return nil }); err != nil {
		p.fault.CompareAndSwap(nil, thread.AsProblem(err))
		p.Terminate()
	}
}
