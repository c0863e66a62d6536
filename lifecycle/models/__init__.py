from lifecycle.models.content import (
    LARVAL_ROLES,
    STAGE_FIELDS,
    Cycle,
    CycleQuerySet,
    Entry,
    Host,
    Role,
    Route,
    Source,
    Status,
    Step,
    Term,
    Trap,
    Verdict,
    art_url,
    validate_anchor,
)
from lifecycle.models.pending_packs import PendingPack
from lifecycle.models.pictures import Picture
from lifecycle.models.revisions import Revision
from lifecycle.models.shipments import Shipment
from lifecycle.models.stamps import Stamp

__all__ = [
    "LARVAL_ROLES",
    "STAGE_FIELDS",
    "Cycle",
    "CycleQuerySet",
    "Entry",
    "Host",
    "PendingPack",
    "Picture",
    "Revision",
    "Role",
    "Route",
    "Shipment",
    "Source",
    "Stamp",
    "Status",
    "Step",
    "Term",
    "Trap",
    "Verdict",
    "art_url",
    "validate_anchor",
]
