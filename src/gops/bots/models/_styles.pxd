from gops._core cimport PublicState
from gops._rollouts cimport Outlook


cdef void foresee(const PublicState* state, int seat, Outlook* outlook) noexcept nogil
