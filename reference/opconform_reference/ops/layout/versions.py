"""The versions that several ops of this family have in common."""

from opconform_reference.core.dtypes import BF16, CLASSIC, since

SINCE_13 = {13: CLASSIC | BF16}
SINCE_21 = since(21)
