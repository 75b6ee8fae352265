"""Train tickets, with prices in cents."""

# TODO Task 2: write the classes Ticket, HalfMixin, FeeMixin, ChildTicket and StaffTicket
